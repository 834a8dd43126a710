//! Passes a trap on a pool thread to the calling thread, which would otherwise wait for ever.

use std::{
    process,
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use wasm_bindgen::prelude::*;

const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(100);

static HAS_TRAPPED: AtomicBool = AtomicBool::new(false);

/// For a pool thread's script to call when its thread has trapped. It only sets a flag, which is
/// safe whatever state the trap has left.
#[wasm_bindgen(js_name = reportTrap)]
pub fn report_trap() {
    HAS_TRAPPED.store(true, Ordering::Release);
}

/// Runs `work` on the pool. If a pool thread traps meanwhile, the calling thread traps too.
pub fn watched<T: Send + Sync>(work: impl FnOnce() -> T + Send) -> T {
    if !cfg!(feature = "threads") {
        return work();
    }
    let (caller, result) = (thread::current(), OnceLock::new());
    rayon::in_place_scope(|scope| {
        scope.spawn(|_| {
            result.get_or_init(work);
            caller.unpark();
        });
        while result.get().is_none() {
            if HAS_TRAPPED.load(Ordering::Acquire) {
                process::abort();
            }
            thread::park_timeout(TIME_BETWEEN_CHECKS);
        }
    });
    result.into_inner().expect("the work has ended")
}
