//! Work that runs off the window's thread.

use std::thread::JoinHandle;

use egui::Context;

use super::Editor;

pub type Finish = Box<dyn FnOnce(&mut Editor) + Send>;

pub struct Job {
    pub label: &'static str,
    /// Whether the project must not be edited or replaced until the job is done.
    pub is_exclusive: bool,
    thread: JoinHandle<()>,
    result: std::sync::mpsc::Receiver<Finish>,
}

impl Editor {
    /// Runs `work` on a thread of its own, then hands its result to `finish` on the window's.
    pub(super) fn spawn<T: Send + 'static>(
        &mut self,
        label: &'static str,
        is_exclusive: bool,
        work: impl FnOnce() -> T + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let (send, result) = std::sync::mpsc::channel::<Finish>();
        let context: Context = self.context.clone();
        let thread = std::thread::spawn(move || {
            let outcome = work();
            let _ = send.send(Box::new(move |editor| finish(editor, outcome)));
            context.request_repaint();
        });
        self.jobs.push(Job { label, is_exclusive, thread, result });
    }

    pub(super) fn finish_jobs(&mut self) {
        let mut index = 0;
        while let Some(job) = self.jobs.get(index) {
            let has_stopped = job.thread.is_finished();
            match job.result.try_recv() {
                Ok(finish) => {
                    self.jobs.remove(index);
                    finish(self);
                }
                Err(_) if has_stopped => {
                    let label = self.jobs.remove(index).label;
                    self.complain(
                        label,
                        "This stopped because of a fault in Tilesaga. Your edits are still here.",
                    );
                }
                Err(_) => index += 1,
            }
        }
    }
}
