//! Notices images and sounds that other programs write.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use tilesaga_project::files::{Part, read_file};
use tilesaga_project::{Asset, Keyword, Kind, Name};

/// A paint program writes a file in many steps. It is read once it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(80);

#[derive(Debug)]
pub struct AssetChange {
    pub kind: Kind,
    pub name: Name,
    pub asset: Arc<Asset>,
}

/// Watches a project's folder until it is dropped.
pub struct Watcher {
    changes: Receiver<AssetChange>,
    _watcher: Arc<Mutex<RecommendedWatcher>>,
}

fn read_asset(root: &Path, path: &Path) -> Option<AssetChange> {
    let Part::File(kind @ (Kind::Image | Kind::Font | Kind::Sound), name) =
        Part::within(root, path)?
    else {
        return None;
    };
    Some(AssetChange { kind, name, asset: Arc::new(Asset(read_file(path).ok()?)) })
}

/// Gives the files that the folder holds already.
fn watch_new_folder(
    watcher: &Weak<Mutex<RecommendedWatcher>>,
    folder: &Path,
) -> Option<Vec<PathBuf>> {
    watcher.upgrade()?.lock().ok()?.watch(folder, RecursiveMode::NonRecursive).ok()?;
    Some(folder.read_dir().ok()?.flatten().map(|entry| entry.path()).collect())
}

impl Watcher {
    /// `wake` is called, on another thread, when there are changes to take.
    pub fn new(root: &Path, wake: impl Fn() + Send + 'static) -> Result<Self, notify::Error> {
        let root = root.canonicalize()?;
        let (touch, touched) = channel::<Vec<PathBuf>>();
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if let Some(event) = event.ok().filter(|event| {
                    matches!(event.kind, EventKind::Create(_) | EventKind::Modify(_))
                }) {
                    let _ = touch.send(event.paths);
                }
            })?;
        let folders = Kind::ASSETS.map(|kind| root.join(kind.word()));
        // The root shows when either folder is made, or made again by a checkout.
        for folder in folders.iter().chain([&root]).filter(|folder| folder.is_dir()) {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        let watcher = Arc::new(Mutex::new(watcher));
        let handle = Arc::downgrade(&watcher);
        let (report, changes) = channel();
        std::thread::spawn(move || {
            while let Ok(first) = touched.recv() {
                let more = std::iter::from_fn(|| touched.recv_timeout(QUIET).ok());
                let mut paths: BTreeSet<_> = first.into_iter().chain(more.flatten()).collect();
                for folder in &folders {
                    if paths.contains(folder) {
                        paths.extend(watch_new_folder(&handle, folder).into_iter().flatten());
                    }
                }
                if paths
                    .iter()
                    .filter_map(|path| read_asset(&root, path))
                    .all(|change| report.send(change).is_ok())
                {
                    wake();
                }
            }
        });
        Ok(Self { changes, _watcher: watcher })
    }

    pub fn changes(&self) -> impl Iterator<Item = AssetChange> {
        self.changes.try_iter()
    }
}
