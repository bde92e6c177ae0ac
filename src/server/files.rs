//! Hot reload: a thread reads and compiles what has changed on disk, and hands it to the game.

mod content_gaps;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use self::content_gaps::ContentGaps;
use super::snapshot::Snapshot;
use super::watch::{Fingerprint, Signal, Watch};
use super::{Remote, Server};
use crate::folder::settings::Settings;
use crate::folder::{Folder, Loaded};
use crate::game::{Answer, Input};
use crate::import::read_content;
use crate::lua::{Level, ModState, precompile};
use crate::problem::Problem;
use crate::services::permissions;
use crate::services::source::ModSource;
use crate::sim::layout::Layout;

/// Some file systems send no events, so everything is also read this often.
const POLL: Duration = Duration::from_secs(2);
const CONTENT_POLL: Duration = Duration::from_secs(10);
/// Editors delete or empty a file before they write it. That is reported only after this long.
const GRACE: Duration = Duration::from_millis(300);

pub(super) struct Files {
    waker: Sender<Signal>,
    /// Raised by `reload` and by saving settings in the panel. Empty and absent files are then
    /// taken as meant.
    accepts_gaps: Arc<AtomicBool>,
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
    accepts_gaps: Arc<AtomicBool>,
    /// As last read from the disk.
    last_read: Snapshot,
    /// As the game has it.
    in_use: Snapshot,
    /// The files in which those two differ, which the log has named.
    gaps: BTreeSet<String>,
    content: Fingerprint,
    content_gaps: ContentGaps,
    content_read: Instant,
}

impl Files {
    pub(super) fn watch(folder: &Folder, loaded: &Loaded, remote: Remote) -> Files {
        let content_dirs = folder.content_dirs(&loaded.settings);
        let snapshot = Snapshot::new(folder, loaded.mods.clone());
        let reloader = Reloader {
            folder: folder.clone(),
            remote,
            watch: Watch::new(),
            base_layout: loaded.base_layout.clone(),
            settings: loaded.settings.clone(),
            accepts_gaps: Arc::default(),
            last_read: snapshot.clone(),
            in_use: snapshot,
            gaps: BTreeSet::new(),
            content: Fingerprint::of(&content_dirs),
            content_gaps: ContentGaps::new(&content_dirs),
            content_read: Instant::now(),
            content_dirs,
        };
        let files = Files {
            waker: reloader.watch.waker(),
            accepts_gaps: reloader.accepts_gaps.clone(),
            permissions: loaded.permissions.clone(),
        };
        std::thread::spawn(move || reloader.run());
        files
    }

    pub(super) fn rescan(&self) {
        self.accepts_gaps.store(true, Ordering::Relaxed);
        self.look_now();
    }

    /// Unlike a rescan, it leaves empty and missing files waiting.
    pub(super) fn look_now(&self) {
        // The thread outlives the server, so this cannot fail.
        let _ = self.waker.send(Signal::Wake);
    }
}

impl Reloader {
    fn run(mut self) {
        for dir in &self.content_dirs {
            self.watch.add_tree(dir);
        }
        let mut signals = Vec::new();
        loop {
            let accepts_gaps = self.check_mods_and_settings(&mut signals);
            if accepts_gaps && self.content_gaps.accept(&self.content_dirs) {
                self.send_content();
            }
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
        self.watch.add_tree(&self.folder.mods_dir());
        self.watch.add_tree(&self.folder.path("config"));
        Snapshot::new(&self.folder, self.folder.mods())
    }

    /// Returns whether `reload` has been run since the last time.
    fn check_mods_and_settings(&mut self, signals: &mut Vec<Signal>) -> bool {
        let began = Instant::now();
        let mut now = self.read();
        // An editor may be in the middle of a save, so a new gap gets time to close.
        while now.lacks_part_of(&self.last_read) && began.elapsed() < GRACE {
            signals.extend(self.watch.wait(GRACE / 4));
            now = self.read();
        }
        self.last_read = now.clone();
        let guards_only = self.accepts_gaps.swap(false, Ordering::Relaxed);
        let gaps = now.fill_gaps(&self.in_use, guards_only);
        for file in gaps.difference(&self.gaps) {
            let line = format!(
                "{file} is missing or empty, so its last text stays in use; \
                 if that is meant, leave only a comment in it"
            );
            self.remote
                .send(move |server| server.note(Level::Warn, "server", &line));
        }
        self.gaps = gaps;

        if now.settings != self.in_use.settings {
            let read = self.folder.settings();
            self.remote.send(|server| server.use_settings(read));
        }
        if now.permissions != self.in_use.permissions {
            self.remote.send(Server::read_permissions);
        }
        self.send_mods(&now);
        if now.layout != self.in_use.layout {
            let read = self
                .folder
                .edited_layout()
                .map(|layout| self.base_layout.clone().with(layout));
            self.remote.send(|server| server.use_layout(read));
        }
        self.in_use = now;
        guards_only
    }

    fn send_mods(&self, now: &Snapshot) {
        let mut changed = Vec::new();
        let mut gone_guards = Vec::new();
        for (name, source) in &now.mods {
            if self.in_use.mods.get(name) == Some(source) {
                continue;
            }
            // A mod that is not on the disk was put there by `fill_gaps`: a guard that has gone.
            if self.last_read.mods.contains_key(name) {
                // A mistake is reported when the game tries the mod.
                let _ = precompile(source);
                changed.push(source.clone());
            } else {
                gone_guards.push(source.clone());
            }
        }
        let names = self.in_use.mods.keys();
        let removed = names.filter(|name| !now.mods.contains_key(*name));
        let removed: Vec<_> = removed.cloned().collect();
        if !(changed.is_empty() && removed.is_empty() && gone_guards.is_empty()) {
            self.remote
                .send(|server| server.use_mods(changed, removed, gone_guards));
        }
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
        for dir in &self.content_dirs {
            self.watch.add_tree(dir);
        }
        let mut now = Fingerprint::of(&self.content_dirs);
        if now.lacks_part_of(&self.content) {
            std::thread::sleep(GRACE);
            now = Fingerprint::of(&self.content_dirs);
        }
        self.content_read = Instant::now();
        if now == self.content {
            return;
        }
        self.content = now;
        for file in self.content_gaps.look(&self.content_dirs) {
            let line = format!(
                "{} is missing or empty, so the content stays as it was; \
                 if that is meant, leave only a comment in it, or run `reload`",
                file.display()
            );
            self.remote
                .send(move |server| server.note(Level::Warn, "server", &line));
        }
        if self.content_gaps.is_whole() {
            self.send_content();
        }
    }

    fn send_content(&self) {
        let mut problems = Vec::new();
        let content = read_content(&self.content_dirs, &mut problems);
        self.remote.send(move |server| {
            for problem in problems.iter().filter(|problem| problem.is_error()) {
                server.refuse_file(problem);
            }
            if content.is_some_and(|content| {
                server.apply(Input::Content(Box::new(content))) == Answer::Done
            }) {
                server.note(Level::Info, "server", "content reloaded");
            }
        });
    }
}

impl Server {
    /// A `fail_closed` mod whose files are gone is removed only if the operator has disabled it.
    fn use_mods(
        &mut self,
        mut changed: Vec<Arc<ModSource>>,
        mut removed: Vec<String>,
        gone_guards: Vec<Arc<ModSource>>,
    ) {
        for source in gone_guards {
            let status = self
                .game
                .host
                .find_mod(source.name())
                .map(|one| one.status());
            if status.is_some_and(|status| status.state == ModState::Disabled) {
                removed.push(source.name().to_owned());
            } else {
                changed.push(source);
            }
        }
        self.apply(Input::Mods { changed, removed });
    }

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
        let written = if is_edited {
            std::fs::copy(&path, &copy).and_then(|_| replace_file(&path, text))
        } else {
            replace_file(&path, text)
        };
        match written {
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
            // The server's own write comes back through the watcher.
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
                "only [rules], [limits], [http] and save_interval change while running; restart \
                 for the rest",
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
pub(super) fn replace_file(path: &Path, text: &str) -> std::io::Result<()> {
    // Through a link to its target, or the rename would replace the link itself.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = path.with_extension("toml.new");
    let mut file = std::fs::File::create(&draft)?;
    // Before the text is written, since a private file may hold secrets.
    if let Ok(old) = path.metadata() {
        file.set_permissions(old.permissions())?;
    }
    file.write_all(text.as_bytes())
        .and_then(|()| file.sync_all())
        .and_then(|()| std::fs::rename(&draft, &path))
}
