//! The `asyncify` command.

use mimalloc::MiMalloc;
use std::alloc::{GlobalAlloc, Layout, System};

#[global_allocator]
static ALLOCATOR: BySize = BySize;

/// mimalloc is quick for the nodes. But it takes megabytes for each size of larger block, which a
/// growing list passes through, and keeps them. So those are left to the system.
struct BySize;

const LARGEST_NODE: usize = 8 << 10;

// SAFETY: a block's size alone says which allocator has it, and each upholds the contract.
unsafe impl GlobalAlloc for BySize {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { allocator_for(layout.size()).alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { allocator_for(layout.size()).dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            if (layout.size() > LARGEST_NODE) == (size > LARGEST_NODE) {
                return allocator_for(size).realloc(block, layout, size);
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[inline]
fn allocator_for(size: usize) -> &'static dyn GlobalAlloc {
    if size > LARGEST_NODE { &System } else { &MiMalloc }
}

fn main() -> std::process::ExitCode {
    asyncify::cli::main()
}
