//! Runs jobs in the background. There is one at a time: a new one cancels the last.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
};

use serde::{Deserialize, Serialize};

use super::{Workbench, route::Route};
use crate::{
    diagnostics::{Code, Diagnostic, Result},
    service::measuring::{Measure, Measurement, Measures},
};

#[derive(Default)]
pub(super) struct Jobs(Mutex<Latest>);

#[derive(Clone, Default)]
struct Latest {
    number: u64,
    job: Option<Arc<Measurement>>,
}

impl Jobs {
    fn latest(&self) -> MutexGuard<'_, Latest> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Begun {
    job: u64,
}

impl Route for Measure {
    type Reply = Begun;

    fn answer(self, workbench: &Workbench) -> Result<Begun> {
        let job = Arc::new(Measurement::new(self, &workbench.document.workspace)?);
        let mut latest = workbench.jobs.latest();
        if let Some(earlier) = latest.job.replace(Arc::clone(&job)) {
            earlier.cancel();
        }
        // A count could name a job of the server that had this port before.
        latest.number = fastrand::u32(..).into();
        thread::spawn(move || job.run(Box::new(|| {})));
        Ok(Begun { job: latest.number })
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Watch {
    job: u64,
    cancel: bool,
}

impl Route for Watch {
    type Reply = Measures;

    fn answer(self, workbench: &Workbench) -> Result<Measures> {
        let latest = workbench.jobs.latest().clone();
        let Some(job) = latest.job.filter(|_| latest.number == self.job) else {
            let message = "another job has taken this one's place";
            return Err(Diagnostic::error(Code::Cancelled, message).into());
        };
        if self.cancel {
            job.cancel();
        }
        Ok(job.measures())
    }
}
