//! Logs the typos in each mod that loads. A thread looks for them, since parsing is slow.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::{Remote, Server};
use crate::content::Content;
use crate::lint;
use crate::lua::Level;
use crate::services::source::ModSource;

const MAX_LOGGED: usize = 10;

type Job = (Arc<ModSource>, Arc<Content>);

pub(super) struct Typos(Sender<Job>);

impl Typos {
    pub(super) fn start(remote: Remote) -> Typos {
        let (sender, jobs) = channel();
        std::thread::spawn(move || serve(&jobs, &remote));
        Typos(sender)
    }
}

impl Server {
    pub(super) fn look_for_typos(&self, name: &str) {
        if let Some(vm) = self.game.host.find_mod(name).and_then(|one| one.vm()) {
            let job = (vm.package.source.clone(), self.game.world.content.clone());
            // The thread outlives the server, so this cannot fail.
            let _ = self.typos.0.send(job);
        }
    }
}

fn serve(jobs: &Receiver<Job>, remote: &Remote) {
    while let Ok(first) = jobs.recv() {
        // Of several versions of a mod that are waiting, only the last matters.
        let mut latest = BTreeMap::new();
        for job in std::iter::once(first).chain(jobs.try_iter()) {
            latest.insert(job.0.name().to_owned(), job);
        }
        for (name, (source, content)) in latest {
            let warnings = lint::warnings(&source, &content);
            let mut lines: Vec<_> = warnings.iter().map(ToString::to_string).collect();
            if lines.len() > MAX_LOGGED {
                lines.truncate(MAX_LOGGED);
                lines.push("there are more warnings; `modgrove check` shows them".into());
            }
            remote.send(move |server| {
                for line in lines {
                    server.note(Level::Warn, &name, &line);
                }
            });
        }
    }
}
