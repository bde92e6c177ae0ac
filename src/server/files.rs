//! Hot reload: a thread reads and compiles what has changed on disk, and hands it to the game.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::watch::{Fingerprint, Signal, Watch};
use super::{Remote, Server};
use crate::folder::settings::Settings;
use crate::folder::{Folder, LAYOUT, Loaded, SETTINGS};
use crate::game::{Answer, Input};
use crate::import::read_content;
use crate::lua::{Level, precompile};
use crate::problem::Problem;
use crate::services::permissions;
use crate::services::source::{ModSource, SourceFile};
use crate::sim::layout::Layout;

/// Some file systems send no events, so everything is also read this often.
const POLL: Duration = Duration::from_secs(2);
const CONTENT_POLL: Duration = Duration::from_secs(10);
/// Editors delete or empty a file before they write it. That is believed only after this long.
const GRACE: Duration = Duration::from_millis(300);
const SINGLE_FILES: [&str; 3] = [SETTINGS, LAYOUT, permissions::FILE];

pub(super) struct Files {
    waker: Sender<Signal>,
    /// The text of `permissions.toml` that was last read or written.
    permissions: String,
}

struct Reloader {
    folder: Folder,
    remote: Remote,
    watch: Watch,
    /// What the map brings, before `world.toml`.
    base_layout: Layout,
    content_dirs: Vec<PathBuf>,
    settings: Settings,
    known: Snapshot,
    content: Fingerprint,
    content_read: Instant,
}

struct Snapshot {
    mods: BTreeMap<String, Arc<ModSource>>,
    /// In the order of [`SINGLE_FILES`].
    texts: [Result<String, Problem>; 3],
}

impl Files {
    pub(super) fn watch(folder: &Folder, loaded: &Loaded, remote: Remote) -> Files {
        let (watch, content_dirs) = (Watch::new(), folder.content_dirs(&loaded.settings));
        let files = Files {
            waker: watch.waker(),
            permissions: loaded.permissions.clone(),
        };
        let (folder, settings, base_layout) = (
            folder.clone(),
            loaded.settings.clone(),
            loaded.base_layout.clone(),
        );
        let known = Snapshot::new(&folder, loaded.mods.clone());
        let (content, content_read) = (Fingerprint::of(&content_dirs), Instant::now());
        std::thread::spawn(move || {
            Reloader {
                folder,
                remote,
                watch,
                base_layout,
                content_dirs,
                settings,
                known,
                content,
                content_read,
            }
            .run()
        });
        files
    }

    pub(super) fn rescan(&self) {
        drop(self.waker.send(Signal::Wake));
    }
}

impl Reloader {
    fn run(mut self) {
        self.content_dirs
            .iter()
            .for_each(|dir| self.watch.add_tree(dir));
        let mut signals = Vec::new();
        loop {
            self.check_mods_and_settings(&mut signals);
            if self.content_read.elapsed() > CONTENT_POLL
                || signals.iter().any(|signal| self.is_about_content(signal))
            {
                self.check_content();
            }
            signals = self.watch.wait(POLL);
        }
    }

    fn read(&mut self) -> Snapshot {
        self.watch.add(&self.folder.dir);
        [self.folder.mods_dir(), self.folder.path("config")]
            .iter()
            .for_each(|tree| self.watch.add_tree(tree));
        Snapshot::new(&self.folder, self.folder.mods())
    }

    fn check_mods_and_settings(&mut self, signals: &mut Vec<Signal>) {
        let (began, mut now) = (Instant::now(), self.read());
        while now.lacks_part_of(&self.known) && began.elapsed() < GRACE {
            signals.extend(self.watch.wait(GRACE / 4));
            now = self.read();
        }
        let [settings, layout, permissions] =
            [0, 1, 2].map(|file| now.texts[file] != self.known.texts[file]);
        if settings {
            let read = self.folder.settings();
            self.remote.send(|server| server.use_settings(read));
        }
        if permissions {
            self.remote.send(Server::read_permissions);
        }
        let changed: Vec<_> = now
            .mods
            .values()
            .filter(|source| self.known.mods.get(source.name()) != Some(source))
            .cloned()
            .collect();
        let removed: Vec<_> = self
            .known
            .mods
            .keys()
            .filter(|name| !now.mods.contains_key(*name))
            .cloned()
            .collect();
        if !(changed.is_empty() && removed.is_empty()) {
            changed.iter().for_each(|source| drop(precompile(source)));
            self.remote
                .send(|server| drop(server.apply(Input::Mods { changed, removed })));
        }
        if layout {
            let read = self
                .folder
                .edited_layout()
                .map(|layout| self.base_layout.clone().with(layout));
            self.remote.send(|server| server.use_layout(read));
        }
        self.known = now;
    }

    fn is_about_content(&self, signal: &Signal) -> bool {
        let Signal::Changed(path) = signal else {
            return true;
        };
        let holds = |dir: &PathBuf| dir.canonicalize().is_ok_and(|dir| path.starts_with(dir));
        path.file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case("content"))
            || self.content_dirs.iter().any(holds)
    }

    fn check_content(&mut self) {
        self.content_dirs = self.folder.content_dirs(&self.settings);
        self.content_dirs
            .iter()
            .for_each(|dir| self.watch.add_tree(dir));
        let mut now = Fingerprint::of(&self.content_dirs);
        if now.lacks_part_of(&self.content) {
            std::thread::sleep(GRACE);
            now = Fingerprint::of(&self.content_dirs);
        }
        self.content_read = Instant::now();
        if now == self.content {
            return;
        }
        let mut problems = Vec::new();
        let content = read_content(&self.content_dirs, &mut problems);
        self.content = now;
        self.remote.send(move |server| {
            problems
                .iter()
                .filter(|problem| problem.is_error())
                .for_each(|problem| server.refuse_file(problem));
            if content.is_some_and(|content| {
                server.apply(Input::Content(Box::new(content))) == Answer::Done
            }) {
                server.note(Level::Info, "server", "content reloaded");
            }
        });
    }
}

impl Snapshot {
    fn new(folder: &Folder, mods: Vec<Arc<ModSource>>) -> Snapshot {
        let mods = mods
            .into_iter()
            .map(|source| (source.name().to_owned(), source))
            .collect();
        Snapshot {
            mods,
            texts: SINGLE_FILES.map(|name| folder.text(name)),
        }
    }

    fn lacks_part_of(&self, before: &Snapshot) -> bool {
        let is_filled =
            |file: Option<&Arc<SourceFile>>| file.is_some_and(|file| !file.text.is_empty());
        let has_lost = |old: &ModSource, new: &ModSource| {
            let mut pairs = old
                .files
                .iter()
                .map(|(path, file)| (Some(file), new.files.get(path)));
            pairs.any(|(old, new)| is_filled(old) && !is_filled(new))
                || is_filled(old.config.as_ref()) && !is_filled(new.config.as_ref())
        };
        let has_text =
            |text: &Result<String, Problem>| text.as_ref().is_ok_and(|text| !text.is_empty());
        before
            .mods
            .iter()
            .any(|(name, old)| self.mods.get(name).is_none_or(|new| has_lost(old, new)))
            || before
                .texts
                .iter()
                .zip(&self.texts)
                .any(|(old, new)| has_text(old) && !has_text(new))
    }
}

impl Server {
    pub(super) fn check_layout(&mut self) {
        for problem in self.folder.unknown_assets(&self.game.world.content) {
            self.note(
                Level::Error,
                "server",
                &format!("{problem} (the entry is left out)"),
            );
        }
    }

    /// An edit that has not been taken in, such as a broken one, is kept beside the new file.
    pub(super) fn write_permissions(&mut self, text: &str) {
        let path = self.folder.path(permissions::FILE);
        let is_edited = self.folder.text(permissions::FILE).ok().as_ref()
            != Some(&self.files.permissions)
            && path.exists();
        let copy = path.with_extension("toml.bak");
        match is_edited
            .then(|| std::fs::copy(&path, &copy))
            .transpose()
            .and_then(|_| replace_file(&path, text))
        {
            Ok(()) => {
                self.files.permissions = text.to_owned();
                if is_edited {
                    self.note(
                        Level::Warn,
                        "server",
                        &format!(
                            "an edit that was not in use has moved to {}",
                            copy.display()
                        ),
                    );
                }
            }
            Err(error) => self.note(
                Level::Error,
                "server",
                &format!(
                    "{}: cannot be written ({error}); the change will not outlast a restart",
                    path.display()
                ),
            ),
        }
    }

    /// It is read on this thread, since a command may have written it since the other one looked.
    fn read_permissions(&mut self) {
        match self.folder.permissions() {
            Ok(text) if text == self.files.permissions => {}
            Ok(text) => {
                self.files.permissions.clone_from(&text);
                self.apply(Input::Permissions(text));
                self.note(Level::Info, "server", "permissions reloaded");
            }
            Err(problem) => self.refuse_file(&problem),
        }
    }

    fn use_settings(&mut self, read: Result<Settings, Problem>) {
        let Ok(new) = read.map_err(|problem| self.refuse_file(&problem)) else {
            return;
        };
        if self.settings.differs_at_start(&new) {
            self.note(
                Level::Warn,
                "server",
                "only [rules], [limits], [http] and save_interval change while running; restart for the rest",
            );
        }
        self.settings.save_interval = new.save_interval;
        self.apply(Input::Settings {
            rules: Box::new(new.rules),
            limits: new.limits,
            http: new.http,
        });
        self.note(Level::Info, "server", "settings reloaded");
    }

    fn use_layout(&mut self, read: Result<Layout, Problem>) {
        let Ok(layout) = read.map_err(|problem| self.refuse_file(&problem)) else {
            return;
        };
        self.apply(Input::Layout(Box::new(layout)));
        self.check_layout();
        self.note(Level::Info, "server", "world.toml reloaded");
    }

    pub(super) fn refuse_file(&mut self, problem: &Problem) {
        self.note(
            Level::Error,
            "server",
            &format!("{problem} (the last good version stays in use)"),
        );
    }
}

/// Leaves the old text or the new, whenever the process dies.
fn replace_file(path: &Path, text: &str) -> std::io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = path.with_extension("toml.new");
    let mut file = std::fs::File::create(&draft)?;
    if let Ok(old) = path.metadata() {
        file.set_permissions(old.permissions())?;
    }
    file.write_all(text.as_bytes())
        .and_then(|()| file.sync_all())
        .and_then(|()| std::fs::rename(&draft, &path))
}
