//! `manopla convert`.

use std::path::{self, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::format::{self, Meant, Source, extension, write_atomic};
use crate::view::art::Art;
use crate::view::export;

const EXAMPLES: &str = "\
Examples:
  manopla convert cellar.txt cellar.map   Turn a drawing into a map
  manopla convert cellar.map cellar.tmx   Export a map for Tiled, with its tileset
  manopla convert cellar.tmx cellar.png   Draw a map, 512x512
  manopla convert old.xml locations.json  Bring a legacy adventure up to date
  manopla convert old.xml my-adventure/   The same, as a folder with all its files
  manopla convert my-adventure graph.dot  Draw an adventure's graph with Graphviz";

/// Convert a map or an adventure to the format that OUT's extension names
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    /// A map (.map, .txt, .tmx) or an adventure (a folder, .json, .xml)
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// For a map: .map, .txt, .tmx or .png. For an adventure: .json, .dot or a new folder/
    #[arg(value_name = "OUT")]
    output: PathBuf,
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
        let source = Source::Path(self.input.clone());
        if source.is_map() { self.map() } else { self.adventure(&source) }?;
        Ok(ExitCode::SUCCESS)
    }

    fn map(&self) -> Result<()> {
        Ok(export::save(&self.output, &format::load_map(&self.input)?, &Art::default())?)
    }

    fn adventure(&self, source: &Source) -> Result<()> {
        let output = &self.output;
        match extension(output).as_str() {
            _ if output.to_string_lossy().ends_with(path::is_separator) => self.folder(source)?,
            "json" => self.locations()?,
            "dot" => {
                write_atomic(output, format::dot::write(&format::load_adventure(&self.input)?))?
            }
            _ => bail!("{}: an adventure converts to .json, .dot or a folder/", output.display()),
        }
        Ok(())
    }

    fn folder(&self, source: &Source) -> Result<()> {
        if self.output.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
            bail!("{}: the folder isn't empty", self.output.display());
        }
        let opened = source.open()?;
        source.save_copy(&opened.bundle, &self.output)?;
        opened.problems.iter().for_each(|problem| super::warn(&problem.message));
        Ok(())
    }

    fn locations(&self) -> Result<()> {
        let adventure = format::load_adventure(&self.input)?;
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
