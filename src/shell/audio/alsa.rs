//! Sound on Linux. ALSA is loaded at run time, so that building needs no -dev package and running
//! needs no ALSA. This is the crate's only unsafe code.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};
use std::{ptr, thread};

use libloading::Library;

use crate::sound::{Cue, Mixer};

pub const RATE: u32 = 48_000;
/// Frames in each write: 5 ms.
const PERIOD: usize = 240;
const LATENCY: Duration = Duration::from_millis(50);
/// How long the system is given to choose another card when one is unplugged.
const HANDOVER: Duration = Duration::from_secs(1);

const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;

/// Plays cues until their sender is dropped, or there is no card.
pub fn play(cues: &Receiver<Cue>) -> Option<()> {
    let mut device = Device::open()?;
    let mut mixer = Mixer::new(RATE);
    // A real card sets the pace by blocking. A null device never blocks, so the clock stands in,
    // a little fast so that it never starves a real one.
    let period = Duration::from_secs_f64(0.99 * PERIOD as f64 / f64::from(RATE));
    let mut due = Instant::now();
    loop {
        loop {
            match cues.try_recv() {
                Ok(cue) => mixer.cue(cue),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return Some(()),
            }
        }
        let frames: [_; PERIOD] = std::array::from_fn(|_| {
            mixer.next_frame().map(|sample| (sample * f32::from(i16::MAX)) as i16)
        });
        if device.write(&frames).is_none() {
            drop(device);
            thread::sleep(HANDOVER);
            device = Device::open()?;
        }
        due = due.max(Instant::now()) + period;
        thread::sleep(due.saturating_duration_since(Instant::now() + 2 * LATENCY));
    }
}

type Pcm = *mut c_void;
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);

/// The functions of `<alsa/pcm.h>` that we call.
struct Alsa {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    writei: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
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
                _library: library,
            })
        }
    }
}

/// The default device. `pcm` is open for as long as this lives.
struct Device {
    alsa: &'static Alsa,
    pcm: Pcm,
}

impl Device {
    fn open() -> Option<Self> {
        let alsa = Alsa::get()?;
        let mut pcm = ptr::null_mut();
        // SAFETY: `pcm` is a place for the handle, and the name ends in a nul.
        if unsafe { (alsa.open)(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0) } < 0 {
            return None;
        }
        let device = Self { alsa, pcm };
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
        (status >= 0).then_some(device)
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

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: `pcm` is open, and is never used again.
        unsafe { (self.alsa.close)(self.pcm) };
    }
}
