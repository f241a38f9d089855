//! `manopla convert`.

use std::path::{self, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::format::{self, Meant, Source, extension, tmx, write_atomic};
use crate::model::{Adventure, flaws};
use crate::view::art::Art;
use crate::view::export;

const EXAMPLES: &str = "\
Examples:
  manopla convert cellar.txt cellar.map   Turn a drawing into a map
  manopla convert cellar.map cellar.tmx   Export a map for Tiled, with its tileset
  manopla convert cellar.tmx cellar.png   Draw a map, 512x512
  manopla convert town.tmj town.map --walls Houses --crop 40,8
                                          Take a part of anybody's map from Tiled
  manopla convert old.xml locations.json  Bring a legacy adventure up to date
  manopla convert old.xml my-adventure/   The same, as a folder with all its files
  manopla convert my-adventure a.manopla  Make one file to send to a friend
  manopla convert a.manopla my-copy/      Unpack one
  manopla convert my-adventure graph.dot  Draw an adventure's graph with Graphviz";

/// Convert a map or an adventure to the format that OUT's extension names
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    /// A map (.map, .txt, or Tiled's .tmx, .tmj or .json) or an adventure (a folder, .manopla, .zip, .json, .xml)
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// For a map: .map, .txt, .tmx or .png. For an adventure: .manopla, .json, .dot or a new folder/
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// In a map from Tiled, a layer in which any tile or shape is a wall. Repeat it for several
    #[arg(long, value_name = "LAYER")]
    walls: Vec<String>,
    /// In a map from Tiled, the top left corner of the 32x32 cells to take
    #[arg(long, value_name = "X,Y", value_parser = corner, allow_hyphen_values = true)]
    crop: Option<[i32; 2]>,
    /// Replace OUT even if it holds what a conversion doesn't keep, such as layers or comments
    #[arg(long)]
    force: bool,
}

impl Convert {
    pub fn run(self) -> Result<ExitCode> {
        if let Err(refusal) = Meant::Export.guard(&self.output)
            && !self.force
        {
            bail!("{refusal}. Choose another name, or add --force");
        }
        if (self.crop.is_some() || !self.walls.is_empty()) && !tmx::is_from_tiled(&self.input) {
            bail!("{}: --walls and --crop are for maps from Tiled", self.input.display());
        }
        let source = Source::new(Some(self.input.clone()));
        if source.is_map() { self.map() } else { self.adventure(&source) }?;
        Ok(ExitCode::SUCCESS)
    }

    fn map(&self) -> Result<()> {
        let input = &self.input;
        let (map, notes) = if tmx::is_from_tiled(input) {
            let plan = tmx::load(input, &self.walls)?;
            (plan.map(self.crop).map_err(|error| error.in_file(input))?, plan.notes)
        } else {
            let map = format::load_map(input)?;
            let slips = flaws::of_drawing(&map).filter(|_| extension(input) == "txt");
            let notes = slips.map(|slip| slip.message).collect();
            (map, notes)
        };
        export::save(&self.output, &map, &Art::default())?;
        notes.iter().take(20).for_each(|note| super::warn(&format!("{}: {note}", input.display())));
        Ok(())
    }

    fn adventure(&self, source: &Source) -> Result<()> {
        let output = &self.output;
        match extension(output).as_str() {
            _ if output.to_string_lossy().ends_with(path::is_separator) => self.folder(source)?,
            "" if format::is_pack(&self.input) => self.folder(source)?,
            format::PACK_EXTENSION => self.pack(source)?,
            "json" => self.locations(source)?,
            "dot" => write_atomic(output, format::dot::write(&graph(source)?))?,
            _ => bail!(
                "{}: an adventure converts to .json, .dot, .manopla or a folder/",
                output.display()
            ),
        }
        Ok(())
    }

    fn folder(&self, source: &Source) -> Result<()> {
        if self.output.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
            bail!("{}: the folder isn't empty", self.output.display());
        }
        let opened = source.open_to_convert()?;
        source.save_copy(&opened.bundle, &self.output)?;
        opened.problems.iter().for_each(|problem| super::warn(&problem.message));
        Ok(())
    }

    fn pack(&self, source: &Source) -> Result<()> {
        if source.resolved() == Source::Path(self.output.clone()).resolved() && !self.force {
            bail!("{}: a pack doesn't replace itself. Choose another name", self.output.display());
        }
        let opened = source.open_to_convert()?;
        let pack = source.pack(&opened.bundle).map_err(|error| error.in_file(&self.input))?;
        write_atomic(&self.output, pack)?;
        opened.problems.iter().for_each(|problem| super::warn(&problem.message));
        Ok(())
    }

    fn locations(&self, source: &Source) -> Result<()> {
        let adventure = graph(source)?;
        write_atomic(&self.output, format::adventure::write(&adventure))?;
        if !adventure.is_only_locations() {
            let output = self.output.display();
            super::warn(&format!(
                "{output} holds the locations only; convert to a folder/ to keep the title, start, items and endings too"
            ));
        }
        Ok(())
    }
}

fn corner(text: &str) -> Result<[i32; 2], &'static str> {
    let pair = |(x, y): (&str, &str)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]);
    text.split_once(',').and_then(pair).ok_or("expected a column and a row, such as 16,0")
}

fn graph(source: &Source) -> Result<Adventure> {
    Ok(super::heeding_slips(source.open_to_convert()?).adventure)
}
