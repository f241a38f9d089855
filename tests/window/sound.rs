//! The game's sound, through ALSA and a real sound server that only this test can reach.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use super::{Desktop, MANOPLA, Process, eventually};

/// The bytes of a quarter of a second, in one channel of 16 bits.
const ENOUGH: usize = 24_000;

impl Desktop {
    /// A command that knows of no sound server or message bus but those in our folder.
    fn audio_command(&self, program: &str, arguments: &str) -> Command {
        let folder = self.folder.path();
        let nowhere = format!("unix:path={}", folder.join("no-bus").display());
        let mut command = self.command(program, arguments);
        command
            .envs(["XDG_RUNTIME_DIR", "PULSE_RUNTIME_PATH"].map(|name| (name, folder)))
            .envs(["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"].map(|it| (it, &nowhere)))
            .env("PULSE_SERVER", format!("unix:{}", folder.join("native").display()))
            .env("PULSE_CLIENTCONFIG", folder.join("client.conf"));
        command
    }

    /// Starts a server, and records what it plays until there is music in it.
    fn hear_music(&self) -> Process {
        let mut server = self.audio_command(
            "pulseaudio",
            "-n --exit-idle-time=-1 --use-pid-file=no --realtime=no --high-priority=no \
             --disable-shm -L module-null-sink -L module-native-protocol-unix",
        );
        let server = Process(server.stderr(Stdio::null()).spawn().expect("pulseaudio"));
        eventually("the sound server answers", || {
            self.audio_command("pactl", "info").output().expect("pactl").status.success()
        });

        let capture = self.folder.path().join("capture.raw");
        let mut recorder = self.audio_command(
            "parec",
            "--device=null.monitor --raw --format=s16le --rate=48000 --channels=1 --latency-msec=50",
        );
        let _recorder = Process(recorder.stdout(File::create(&capture).unwrap()).spawn().unwrap());
        eventually("the music is heard", || {
            let is_loud =
                |pair: &&[u8]| i16::from_le_bytes([pair[0], pair[1]]).unsigned_abs() > 100;
            2 * fs::read(&capture).unwrap().chunks_exact(2).filter(is_loud).count() > ENOUGH
        });
        server
    }
}

#[test]
#[ignore = "needs Xvfb, Mesa, PulseAudio and its ALSA plugin"]
fn the_music_is_heard_when_a_sound_server_starts_late_quits_or_crashes() {
    let desktop = Desktop::new();
    let folder = desktop.folder.path();
    // As Debian does it: the default device is the server only if it runs when this is read.
    let hook = r#"
        hook_func.if_running {
            lib "libasound_module_conf_pulse.so"
            func "conf_pulse_hook_load_if_running"
        }
        @hooks [{ func if_running files ["./pulse.conf"] errors false }]"#;
    fs::write(folder.join("alsa.conf"), hook).unwrap();
    fs::write(folder.join("pulse.conf"), "pcm.!default { type pulse }").unwrap();
    fs::write(folder.join("client.conf"), "autospawn = no").unwrap();

    let said = File::create(folder.join("said")).unwrap();
    let mut game = Process(desktop.audio_command(MANOPLA, "").stderr(said).spawn().unwrap());
    eventually("the title screen shows", || desktop.colours() > 20);

    let mut server = desktop.hear_music();
    assert!(Command::new("kill").arg(server.0.id().to_string()).status().unwrap().success());
    server.0.wait().unwrap();
    // Dropping this one kills it outright.
    drop(desktop.hear_music());
    let _server = desktop.hear_music();

    assert!(game.0.try_wait().unwrap().is_none());
    assert_eq!(fs::read_to_string(folder.join("said")).unwrap(), "");
}
