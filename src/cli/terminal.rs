//! `manopla play --text`: a game on standard input and output. It prints only plain lines, and
//! writes its files when it has to wait, so that Ctrl+C loses nothing.

use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::{json_line, one_line, printable, warn};
use crate::format::encoding;
use crate::model::Destination;
use crate::proof::hint::{Hint, Hints};
use crate::session::{Game, Happening, Input, LONGEST_LINE, Reply, ReplyKind};
use crate::story::Phrase;

const UNWRITABLE: &str = "standard output can't be written";

/// Writing the files takes longer as the game does. Past this many lines they are written only when
/// the game has doubled in length, or no line has come for a [`PAUSE`].
const SHORT_GAME: usize = 1000;
const PAUSE: Duration = Duration::from_millis(100);

/// The lines that were waiting together on standard input.
type Burst = io::Result<Vec<String>>;

pub struct Terminal {
    pub game: Game,
    pub json: bool,
    pub autosaves: bool,
    /// Where the recording goes.
    pub record: Option<PathBuf>,
}

impl Terminal {
    pub fn run(mut self) -> Result<ExitCode> {
        let mut out = BufWriter::new(io::stdout().lock());
        // A recording that can't be written is better refused now than after the game.
        self.write_files()?;
        let played = self.play(&mut out).and_then(|()| out.flush().context(UNWRITABLE));
        self.write_files()?;
        played.map(|()| ExitCode::SUCCESS)
    }

    fn play(&mut self, out: &mut impl Write) -> Result<()> {
        let is_typed = io::stdin().is_terminal();
        let (json, bursts) = (self.json, read_bursts());
        let prompt = if is_typed && !json { "\n> " } else { "" };
        let mut hints = Hints::default();
        let (mut played, mut written) = (0, 0);
        self.tell(&self.game.session().opening(), out)?;
        write!(out, "{prompt}").context(UNWRITABLE)?;
        loop {
            if played < SHORT_GAME || played >= 2 * written {
                self.write_files()?;
                written = played;
            }
            out.flush().context(UNWRITABLE)?;
            let ready = bursts.recv_timeout(PAUSE);
            if matches!(ready, Err(RecvTimeoutError::Timeout)) && written < played {
                self.write_files()?;
                written = played;
            }
            let Ok(burst) = ready.or_else(|_| bursts.recv()) else { return Ok(()) };
            for line in burst.context("standard input can't be read")? {
                if !is_typed && !json {
                    // A transcript shows its commands, as a terminal would have.
                    writeln!(out, "\n> {}", one_line(&line)).context(UNWRITABLE)?;
                }
                played += 1;
                for happening in self.game.apply(Input::Line(line)) {
                    match happening {
                        Happening::Said(reply) => self.tell(&reply, out)?,
                        Happening::WantsHint => self.hint(&hints.next(self.game.session()), out)?,
                        Happening::WantsQuit => return self.tell(&self.farewell(), out),
                        _ => {}
                    }
                }
                write!(out, "{prompt}").context(UNWRITABLE)?;
            }
        }
    }

    fn hint(&self, hint: &Hint, out: &mut impl Write) -> Result<()> {
        let reply = self.game.session().reply(ReplyKind::Said, &hint.text);
        self.tell_with(&reply, Some(("command", json!(hint.command))), out)
    }

    fn tell(&self, reply: &Reply, out: &mut impl Write) -> Result<()> {
        self.tell_with(reply, None, out)
    }

    /// The `extra` field is only in JSON.
    fn tell_with(
        &self,
        reply: &Reply,
        extra: Option<(&str, Value)>,
        out: &mut impl Write,
    ) -> Result<()> {
        let text = if self.json {
            let location = match reply.place {
                Destination::Location(id) => i64::from(id.0),
                Destination::Ending(id) => -i64::from(id.0),
                Destination::Nowhere => 0,
            };
            let outcome: &str = reply.kind.into();
            let mut line = json!({"outcome": outcome, "location": location, "text": reply.text});
            extra.into_iter().for_each(|(key, value)| line[key] = value);
            json_line(&line)?
        } else {
            format!("{}\n", printable(&reply.text))
        };
        out.write_all(text.as_bytes()).context(UNWRITABLE)
    }

    fn farewell(&self) -> Reply {
        let session = self.game.session();
        session.reply(ReplyKind::Said, session.locale().say(Phrase::Farewell))
    }

    fn write_files(&mut self) -> Result<()> {
        if let Some(failure) = self.autosaves.then(|| self.game.autosave()).flatten() {
            warn(&failure.text);
            self.autosaves = false;
        }
        if let Some((path, recording)) = self.record.as_ref().zip(self.game.recording()) {
            recording.save(path)?;
        }
        Ok(())
    }
}

/// Reads on a thread of its own, which is how a pause can be told from a full pipe.
fn read_bursts() -> Receiver<Burst> {
    let (sender, receiver) = mpsc::sync_channel(1);
    std::thread::spawn(move || {
        let mut input = BufReader::new(io::stdin());
        while let Some(burst) = read_burst(&mut input).transpose() {
            if sender.send(burst).is_err() {
                break;
            }
        }
    });
    receiver
}

fn read_burst(input: &mut BufReader<impl Read>) -> io::Result<Option<Vec<String>>> {
    let Some(first) = read_line(input)? else { return Ok(None) };
    let mut lines = vec![first];
    while input.buffer().contains(&b'\n') {
        lines.extend(read_line(input)?);
    }
    Ok(Some(lines))
}

/// The next line. Of one that is too long, it keeps just enough for the session to refuse it.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(LONGEST_LINE as u64 + 3).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    // A line that is no text in any encoding is as good as an empty one.
    let line = encoding::decode(bytes.into()).unwrap_or_default();
    Ok(Some(line.trim_end_matches(['\r', '\n']).to_owned()))
}
