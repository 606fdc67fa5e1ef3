//! Finds the TypeScript and the `tsconfig.json` that belong to a file.

use crate::diagnostic::{Problem, catalogue};
use crate::loader::Loader;
use crate::source::Span;
use serde_json::Value;
use std::path::{Path, PathBuf};

/// The first with the API that is used here.
const OLDEST: [u32; 2] = [7, 1];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Setup {
    pub package: PathBuf,
    pub config: Option<PathBuf>,
}

impl Setup {
    /// For a real path.
    pub fn of(file: &Path, files: &dyn Loader) -> Result<Self, Box<Problem>> {
        let nearest = |name: &str| {
            let mut candidates = file.ancestors().skip(1).map(|folder| folder.join(name));
            candidates.find_map(|path| Some((files.read(&path).ok()?, path)))
        };
        let missing = |cause: &str| Box::new(catalogue::no_typescript(Span::default(), cause));
        let (manifest, path) = nearest("node_modules/typescript/package.json")
            .ok_or_else(|| missing("this project has none"))?;
        let manifest: Value = serde_json::from_slice(&manifest).unwrap_or_default();
        let version = manifest["version"].as_str().unwrap_or("no version");
        let numbers = version.split('.').map_while(|number| number.parse::<u32>().ok());
        if numbers.lt(OLDEST) {
            return Err(missing(&format!("this project has {version}")));
        }
        let package = path.parent().unwrap_or(&path).to_owned();
        Ok(Self { package, config: nearest("tsconfig.json").map(|(_, path)| path) })
    }
}
