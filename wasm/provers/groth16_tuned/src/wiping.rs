//! Clears the heap and the stacks, so that the module's memory keeps nothing of a finished proof.

use std::{alloc::System, hint::black_box};

use wasm_bindgen::prelude::*;
use zeroizing_alloc::ZeroAlloc;

/// Zeroes each block that is freed, or that is left behind when a vector grows.
#[global_allocator]
static ALLOCATOR: ZeroAlloc<System> = ZeroAlloc(System);

/// The smallest stack, which is the main thread's 1 MiB, less room for the frames of the callers.
const WIPED_STACK_BYTES: usize = (1024 - 64) * 1024;

/// Zeroes the part of this thread's stack that the calls before this one used.
#[wasm_bindgen(js_name = wipeStack)]
#[inline(never)]
pub fn wipe_stack() {
    black_box(&mut [0u8; WIPED_STACK_BYTES]);
}
