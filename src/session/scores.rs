//! Arcade mode's ten best runs under each edition of the rules, kept in the user's data folder.
//! A file that can't be read is reported and never written over.

use std::cmp::Reverse;
use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::dungeon::{Class, Difficulty, Edition};
use crate::format::{Folders, Result, json, read_limited, write_atomic};

const VERSION: u32 = 2;
const LARGEST_FILE: u64 = 64 * 1024;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HighScore {
    pub name: String,
    pub score: u32,
    /// The number of the level where the run ended.
    pub level: u32,
    /// As it is shared.
    pub seed: String,
    pub heroes: Vec<Class>,
    pub difficulty: Difficulty,
    /// The number of the rules' edition. Version 1 of the file knew only the first.
    #[serde(default = "first_edition")]
    pub edition: u32,
}

const fn first_edition() -> u32 {
    Edition::First.number()
}

/// Best first. Of two equal scores, the older ranks higher.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct HighScores {
    scores: Vec<HighScore>,
}

impl HighScores {
    pub const PLACES: usize = 10;
    /// In characters. A longer name is cut.
    pub const LONGEST_NAME: usize = 12;

    /// The saved table, which is empty until the first run ends.
    pub fn load(folders: &Folders) -> Result<Self> {
        let path = path(folders);
        if path.try_exists().is_ok_and(|exists| !exists) {
            return Ok(Self::default());
        }
        Self::read(&read_limited(&path, LARGEST_FILE)?).map_err(|error| error.in_file(path))
    }

    pub fn entries(&self, edition: Edition) -> Vec<&HighScore> {
        let entries = self.scores.iter().filter(|entry| entry.edition == edition.number());
        entries.take(Self::PLACES).collect()
    }

    /// The place that `score` would take under today's rules, from 0, if it earns one.
    pub fn rank(&self, score: u32) -> Option<usize> {
        let place = self.entries(Edition::default()).partition_point(|it| it.score >= score);
        (score > 0 && place < Self::PLACES).then_some(place)
    }

    /// Adds a run to this table alone, and returns its place.
    pub fn insert(&mut self, mut entry: HighScore) -> Option<usize> {
        let (place, edition) = (self.rank(entry.score)?, entry.edition);
        entry.name = entry.name.trim().chars().take(Self::LONGEST_NAME).collect();
        self.scores.insert(self.scores.partition_point(|it| it.score >= entry.score), entry);
        let mut kept = 0;
        self.scores.retain(|entry| {
            kept += usize::from(entry.edition == edition);
            entry.edition != edition || kept <= Self::PLACES
        });
        Some(place)
    }

    /// Adds a run to the saved table and returns its place. The file is read again first, so that
    /// another window's scores are kept.
    pub fn record(&mut self, folders: &Folders, entry: HighScore) -> Result<Option<usize>> {
        *self = Self::load(folders)?;
        let place = self.insert(entry);
        if place.is_some() {
            // If the folder can't be made, the write says why.
            fs::create_dir_all(&folders.data).ok();
            let file = serde_json::json!({ "version": VERSION, "scores": self.scores });
            write_atomic(&path(folders), format!("{file:#}\n"))?;
        }
        Ok(place)
    }

    fn read(bytes: &[u8]) -> Result<Self> {
        let mut saved: Self = json::read_versioned(bytes, VERSION)?;
        saved.scores.sort_by_key(|entry| Reverse(entry.score));
        Ok(saved)
    }
}

fn path(folders: &Folders) -> PathBuf {
    folders.data.join("scores.json")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(name: &str, score: u32) -> HighScore {
        let (seed, heroes) = ("K7M-2QX".into(), vec![Class::Valkyrie, Class::Elf]);
        let (difficulty, edition) = (Difficulty::Hard, Edition::default().number());
        HighScore { name: name.into(), score, level: 7, seed, heroes, difficulty, edition }
    }

    #[test]
    fn only_the_best_ten_stay_and_a_tie_goes_to_the_older() {
        let mut table = HighScores::default();
        assert_eq!(table.rank(0), None);
        for score in 1..=10 {
            assert_eq!(table.insert(run("old", score * 100)), Some(0));
        }
        assert_eq!(table.insert(run("new", 100)), None);
        assert_eq!(table.insert(run("new", 900)), Some(2));
        let scores: Vec<_> = table.scores.iter().map(|entry| entry.score).collect();
        assert_eq!(scores, [1000, 900, 900, 800, 700, 600, 500, 400, 300, 200]);
    }

    #[test]
    fn runs_from_two_windows_are_both_kept() {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::under(home.path().join("Plutón ñ"));
        let mut first = HighScores::load(&folders).unwrap();
        let mut second = first.clone();
        assert_eq!(first.record(&folders, run(" \"Begoña\" the Bold", 500)), Ok(Some(0)));
        assert_eq!(second.record(&folders, run("Pau", 300)), Ok(Some(1)));
        let saved = HighScores::load(&folders).unwrap();
        assert_eq!(saved.scores, [run("\"Begoña\" the", 500), run("Pau", 300)]);
    }

    #[test]
    fn a_damaged_or_newer_file_is_reported_and_kept() {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::under(home.path());
        fs::create_dir_all(&folders.data).unwrap();
        for (text, cause) in [
            (r#"{"version": 1, "scores": [{"na"#, "line 1"),
            (r#"{"version": 1, "scores": [{"name": "A"}]}"#, "missing field `score`"),
            (r#"{"version": 3}"#, "version 3"),
            ("[]", "isn't a JSON object"),
        ] {
            fs::write(path(&folders), text).unwrap();
            let error =
                HighScores::default().record(&folders, run("A", 1)).unwrap_err().to_string();
            assert!(error.contains("scores.json") && error.contains(cause), "{error}");
            assert_eq!(fs::read_to_string(path(&folders)).unwrap(), text);
        }
    }

    #[test]
    fn a_version_1_file_is_of_the_first_edition_which_new_runs_never_push_out() {
        let mut table =
            HighScores::read(include_bytes!("../../tests/samples/scores-1.json")).unwrap();
        assert_eq!(table.insert(run("new", 5)), Some(0));
        (0..20).for_each(|_| _ = table.insert(run("new", 99_000)));
        assert_eq!(table.entries(Edition::First), [&HighScore { edition: 1, ..run("Ñ", 12_400) }]);
    }

    #[test]
    fn a_version_2_file_still_opens() {
        let table = HighScores::read(include_bytes!("../../tests/samples/scores-2.json")).unwrap();
        let old = HighScore { edition: 1, ..run("Ñ", 12_400) };
        assert_eq!(table.scores, [old, HighScore { edition: 2, ..run("Pau", 300) }]);
    }
}
