//! `manopla generate`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use crate::format::Meant;
use crate::generator::{Level, LevelStyle, generate, generate_as};
use crate::view::art::Art;
use crate::view::export;

/// Make a new level, proved beatable. The same arguments give the same level on every machine
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  manopla generate caves.map --seed 7 --difficulty 6 --style caves"
)]
pub struct Generate {
    /// The .map, .txt, .tmx or .png to write
    out: PathBuf,
    /// Any whole number from 0 up
    #[arg(long, value_name = "N")]
    seed: u64,
    /// From 1 to 10
    #[arg(long, value_name = "N", default_value = "3", value_parser = level)]
    difficulty: Level,
    /// The level's shape; without this, the seed chooses
    #[arg(long, value_parser = PossibleValuesParser::new(LevelStyle::VARIANTS).try_map(|name| name.parse::<LevelStyle>()))]
    style: Option<LevelStyle>,
}

impl Generate {
    pub fn run(self) -> Result<ExitCode> {
        let map = match self.style {
            Some(style) => generate_as(style, self.seed, self.difficulty),
            None => generate(self.seed, self.difficulty),
        };
        Meant::Export.guard(&self.out)?;
        export::save(&self.out, &map, &Art::default())?;
        Ok(ExitCode::SUCCESS)
    }
}

fn level(text: &str) -> Result<Level, &'static str> {
    text.parse().ok().and_then(Level::new).ok_or("expected a number from 1 to 10")
}
