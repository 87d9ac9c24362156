//! Groups a program with all that it starts, such as the engine behind a script, so that they end
//! together.

use std::{
    io,
    process::Command,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::front::interrupt;

/// A group is a process group, or on Windows a job. All of it is killed when this is dropped, or
/// when an interrupt ends this program.
pub(super) struct Group(Arc<interrupt::Child>);

impl Group {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command
            .wrap(process_wrap::std::JobObject)
            .wrap(process_wrap::std::KillOnDrop);
        interrupt::kill_on_exit(|| command.spawn().map(Mutex::new)).map(Self)
    }

    /// Gives the program that was started.
    pub fn leader(&self) -> MutexGuard<'_, Box<dyn ChildWrapper>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Even if the leader has ended, what it started may not have.
        let mut leader = self.leader();
        if leader.start_kill().is_ok() {
            let _ = leader.wait();
        }
    }
}
