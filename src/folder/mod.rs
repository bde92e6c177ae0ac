//! A server folder: finding and reading its files, all of which are optional.

pub(crate) mod settings;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;

use self::settings::Settings;
use crate::content::Content;
use crate::game::{Game, Input, Setup};
use crate::import::{map_bundles, read_content, read_map};
use crate::problem::Problem;
use crate::services::permissions::{self, Permissions};
use crate::services::source::{ModSource, label};
use crate::sim::layout::Layout;
use crate::{text, toml_file};

pub(crate) const SETTINGS: &str = "modgrove.toml";
pub(crate) const LAYOUT: &str = "world.toml";
/// What `--map` takes for the built-in map, unless a folder has that name.
const ISLAND: &str = "island";

/// The flags that mean the same in every subcommand.
#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct Sources {
    /// An Unturned map folder, or `island`
    #[arg(long, value_name = "DIR")]
    pub(crate) map: Option<PathBuf>,
    /// A folder of Unturned assets or TOML content; may be repeated
    #[arg(long, value_name = "DIR")]
    pub(crate) content: Vec<PathBuf>,
    /// The folder that holds the mods [default: mods]
    #[arg(long, value_name = "DIR")]
    pub(crate) mods: Option<PathBuf>,
    /// Seeds a new world's random numbers
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
}

#[derive(Clone)]
pub(crate) struct Folder {
    pub(crate) dir: PathBuf,
    sources: Sources,
}

/// Everything that a folder says, read and checked.
pub(crate) struct Loaded {
    pub(crate) settings: Settings,
    pub(crate) setup: Setup,
    /// What the map brings, before `world.toml`.
    pub(crate) base_layout: Layout,
    pub(crate) permissions: String,
    pub(crate) mods: Vec<Arc<ModSource>>,
}

/// Checks that a `--mods` folder is there; the default one need not be.
pub(crate) fn check_mods(mods: &Path) -> Result<(), Problem> {
    if mods.is_dir() {
        Ok(())
    } else {
        Err(Problem::error(
            mods,
            "there is no such mods folder; check the path",
        ))
    }
}

pub(crate) fn is_island(map: &Path) -> bool {
    map.file_name()
        .is_some_and(|name| name.eq_ignore_ascii_case(ISLAND))
        && !map.exists()
}

/// A setup with the map at `map` and this content.
pub(crate) fn setup_on(map: &Path, content: Content, problems: &mut Vec<Problem>) -> Option<Setup> {
    if is_island(map) {
        return Some(Setup {
            content,
            ..Setup::island()
        });
    }
    match read_map(map, &content, problems) {
        Ok(read) => Some(Setup {
            content,
            map: Arc::new(read.map),
            features: read.features,
            ..Setup::default()
        }),
        Err(problem) => {
            problems.push(problem);
            None
        }
    }
}

/// The content folders, and after them the map's own.
pub(crate) fn with_map_bundles(content: &[PathBuf], map: Option<&Path>) -> Vec<PathBuf> {
    content
        .iter()
        .cloned()
        .chain(map.and_then(map_bundles))
        .collect()
}

impl Folder {
    pub(crate) fn new(dir: &Path, sources: Sources) -> Result<Folder, Problem> {
        if !dir.is_dir() {
            return Err(Problem::error(
                dir,
                "there is no such folder; make one with `modgrove init`",
            ));
        }
        sources.mods.as_deref().map(check_mods).transpose()?;
        Ok(Folder {
            dir: dir.to_owned(),
            sources,
        })
    }

    /// A file or folder in it, in whatever letter case it has.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        label(&text::find_child(&self.dir, name).unwrap_or_else(|| self.dir.join(name))).into()
    }

    pub(crate) fn mods_dir(&self) -> PathBuf {
        self.sources
            .mods
            .clone()
            .unwrap_or_else(|| self.path("mods"))
    }

    /// The folder's own `content` comes last, so that it can retune the rest.
    pub(crate) fn content_dirs(&self, settings: &Settings) -> Vec<PathBuf> {
        let named = settings
            .content
            .iter()
            .map(|path| self.dir.join(path))
            .chain(self.sources.content.iter().cloned());
        let mut dirs = with_map_bundles(
            &named.collect::<Vec<_>>(),
            self.map_dir(settings).as_deref(),
        );
        dirs.extend(Some(self.path("content")).filter(|own| own.exists()));
        dirs
    }

    fn map_dir(&self, settings: &Settings) -> Option<PathBuf> {
        let named = settings.map.as_ref().map(|map| self.dir.join(map));
        self.sources.map.clone().or(named)
    }

    /// Reads every file, and adds what is wrong to `problems`. A bad part is replaced by its
    /// default, so that the rest can still be checked.
    pub(crate) fn load(&self, problems: &mut Vec<Problem>) -> Loaded {
        let settings: Settings = self.salvage(SETTINGS, problems);
        let content = read_content(&self.content_dirs(&settings), problems)
            .unwrap_or_else(|| (*Content::builtin()).clone());
        let map = self.map_dir(&settings);
        let on_map = map.and_then(|map| setup_on(&map, content.clone(), problems));
        let base = on_map.unwrap_or_else(|| Setup {
            content,
            ..Setup::island()
        });
        let base_layout = base.layout.clone();
        let setup = Setup {
            layout: base.layout.clone().with(self.salvage(LAYOUT, problems)),
            rules: settings.rules.clone(),
            limits: settings.limits,
            http: settings.http.clone(),
            seed: self.sources.seed.unwrap_or(settings.seed),
            ..base
        };
        let text = or_default(self.text(permissions::FILE), problems);
        let mistakes = Permissions::mistakes(&self.path(permissions::FILE), &text);
        let permissions = if mistakes.is_empty() {
            text
        } else {
            String::new()
        };
        problems.extend(mistakes);
        Loaded {
            permissions,
            mods: self.mods(),
            settings,
            setup,
            base_layout,
        }
    }

    pub(crate) fn settings(&self) -> Result<Settings, Problem> {
        toml_file::parse(self.path(SETTINGS), &self.text(SETTINGS)?)
    }

    /// `world.toml` for a running server, to which an upload or a checkout may show it blank for a
    /// moment. That must not clear the world.
    pub(crate) fn edited_layout(&self) -> Result<Layout, Problem> {
        let text = self.text(LAYOUT)?;
        if text.trim().is_empty() {
            let message = "this file is missing or empty; to remove all that it placed, \
                leave only a comment in it";
            return Err(Problem::error(self.path(LAYOUT), message));
        }
        Layout::parse(self.path(LAYOUT), &text)
    }

    /// What `world.toml` names and `content` lacks. Ask once the mods have added theirs.
    pub(crate) fn unknown_assets(&self, content: &Content) -> Vec<Problem> {
        let text = self.text(LAYOUT).unwrap_or_default();
        Layout::unknown_assets(
            &self.path(LAYOUT),
            &text,
            &text.parse().unwrap_or_default(),
            content,
        )
    }

    /// The text of `permissions.toml`, if it is good.
    pub(crate) fn permissions(&self) -> Result<String, Problem> {
        let text = self.text(permissions::FILE)?;
        Permissions::parse(&text)
            .map(|_| text)
            .map_err(|problem| Problem {
                file: self.path(permissions::FILE).display().to_string(),
                ..problem
            })
    }

    pub(crate) fn mods(&self) -> Vec<Arc<ModSource>> {
        // Waits out a swap. Without the file there has been none, and a lock is only a precaution.
        let pause = std::fs::File::open(self.swap_lock());
        if let Ok(file) = &pause {
            file.lock_shared().ok();
        }
        ModSource::read_all(&self.mods_dir(), Some(&self.path("config")))
            .into_iter()
            .map(Arc::new)
            .collect()
    }

    /// The file that is locked while `modgrove update` and the like replace mods.
    pub(crate) fn swap_lock(&self) -> PathBuf {
        self.path("data").join("swap.lock")
    }

    /// A missing file is empty.
    pub(crate) fn text(&self, name: &str) -> Result<String, Problem> {
        let path = self.path(name);
        // A broken link is not a missing file, and is reported.
        if path.symlink_metadata().is_ok() {
            text::read(path)
        } else {
            Ok(String::new())
        }
    }

    fn salvage<T: DeserializeOwned + Default>(&self, name: &str, problems: &mut Vec<Problem>) -> T {
        toml_file::salvage(
            self.path(name),
            &or_default(self.text(name), problems),
            problems,
        )
    }
}

impl Loaded {
    /// What a new [`Game`] needs before its first tick.
    pub(crate) fn first_inputs(&self) -> [Input; 2] {
        [
            Input::Permissions(self.permissions.clone()),
            Input::Mods {
                changed: self.mods.clone(),
                removed: Vec::new(),
            },
        ]
    }

    /// A game in a new world, with the mods loaded.
    pub(crate) fn new_game(&self) -> Game {
        let mut game = Game::new(&self.setup);
        for input in self.first_inputs() {
            game.apply(input);
        }
        game
    }
}

fn or_default<T: Default>(read: Result<T, Problem>, problems: &mut Vec<Problem>) -> T {
    read.map_err(|problem| problems.push(problem))
        .unwrap_or_default()
}
