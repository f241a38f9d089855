//! Sound on Linux. ALSA is loaded at run time, so that building needs no -dev package and running
//! needs no ALSA.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{ptr, thread};

use libloading::Library;

use super::cues::Cues;

pub const RATE: u32 = 48_000;
/// Frames in each write: 5 ms.
const PERIOD: usize = 240;
const LATENCY: Duration = Duration::from_millis(50);

const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;

type Pcm = *mut c_void;
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);

/// The functions of `<alsa/asoundlib.h>` that we call.
struct Alsa {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    writei: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    forget_configuration: unsafe extern "C" fn() -> c_int,
    _library: Library,
}

impl Alsa {
    /// It stays loaded for good, since its plugins may leave threads running.
    fn get() -> Option<&'static Self> {
        static ALSA: OnceLock<Option<Alsa>> = OnceLock::new();
        ALSA.get_or_init(|| Self::load().ok()).as_ref()
    }

    fn load() -> Result<Self, libloading::Error> {
        extern "C" fn hush(
            _: *const c_char,
            _: c_int,
            _: *const c_char,
            _: c_int,
            _: *const c_char,
        ) {
        }

        // SAFETY: libasound asks nothing of those who load it, and each symbol is given the type
        // that its header declares. The pointers are kept beside the library, so none outlives it.
        // The error handler is variadic in C; Linux's calling conventions let one that reads no
        // argument leave that out.
        unsafe {
            let library = Library::new("libasound.so.2")?;
            library
                .get::<unsafe extern "C" fn(ErrorHandler) -> c_int>(b"snd_lib_error_set_handler")?(
                hush,
            );
            Ok(Self {
                open: *library.get(b"snd_pcm_open")?,
                set_params: *library.get(b"snd_pcm_set_params")?,
                writei: *library.get(b"snd_pcm_writei")?,
                recover: *library.get(b"snd_pcm_recover")?,
                close: *library.get(b"snd_pcm_close")?,
                forget_configuration: *library.get(b"snd_config_update_free_global")?,
                _library: library,
            })
        }
    }
}

/// The default device. `pcm` is open for as long as this lives.
pub struct Card {
    alsa: &'static Alsa,
    pcm: Pcm,
}

impl Card {
    pub fn open() -> Option<Self> {
        static HAS_OPENED: AtomicBool = AtomicBool::new(false);
        let alsa = Alsa::get()?;
        let mut pcm = ptr::null_mut();
        // SAFETY: `pcm` is a place for the handle, and the name ends in a nul.
        if unsafe { (alsa.open)(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0) } < 0 {
            // Whether the default is a sound server is settled as the configuration is read, so
            // one that starts late needs it read again. One that is restarting doesn't: we would
            // take the hardware from under it.
            if !HAS_OPENED.load(Ordering::Relaxed) {
                // SAFETY: nothing of ALSA's is open, and only this thread calls it.
                unsafe { (alsa.forget_configuration)() };
            }
            return None;
        }
        HAS_OPENED.store(true, Ordering::Relaxed);
        let card = Self { alsa, pcm };
        let (channels, may_resample, latency) = (2, 1, LATENCY.as_micros() as c_uint);
        // SAFETY: `pcm` has just been opened, and the rest are plain numbers.
        let status = unsafe {
            (alsa.set_params)(
                pcm,
                FORMAT_S16,
                ACCESS_RW_INTERLEAVED,
                channels,
                RATE,
                may_resample,
                latency,
            )
        };
        (status >= 0).then_some(card)
    }

    /// Plays until the game is over or the card is gone.
    pub fn play(mut self, cues: &mut Cues) -> Option<()> {
        let mut mixer = cues.mixer(RATE);
        // A real card sets the pace by blocking. A null device never blocks, so the clock stands
        // in, a little fast so that it never starves a real one.
        let period = Duration::from_secs_f64(0.99 * PERIOD as f64 / f64::from(RATE));
        let mut due = Instant::now();
        loop {
            cues.relay(Duration::ZERO, |cue| mixer.cue(cue))?;
            let frames: [_; PERIOD] = std::array::from_fn(|_| {
                mixer.next_frame().map(|sample| (sample * f32::from(i16::MAX)) as i16)
            });
            self.write(&frames)?;
            due = due.max(Instant::now()) + period;
            thread::sleep(due.saturating_duration_since(Instant::now() + 2 * LATENCY));
        }
    }

    /// Waits until the card has taken every frame. None means that it is gone.
    fn write(&mut self, mut frames: &[[i16; 2]]) -> Option<()> {
        while !frames.is_empty() {
            // SAFETY: `pcm` is open and set to two 16-bit channels, which is what `frames` holds.
            let written = unsafe {
                (self.alsa.writei)(self.pcm, frames.as_ptr().cast(), frames.len() as c_ulong)
            };
            if let Ok(written) = usize::try_from(written) {
                frames = frames.get(written..)?;
                continue;
            }
            // SAFETY: `pcm` is open. This restarts it, quietly, after an underrun or a suspend.
            if unsafe { (self.alsa.recover)(self.pcm, written as c_int, 1) } < 0 {
                return None;
            }
        }
        Some(())
    }
}

impl Drop for Card {
    fn drop(&mut self) {
        // SAFETY: `pcm` is open, and is never used again.
        unsafe { (self.alsa.close)(self.pcm) };
    }
}
