//! The `fanout` binary.

use std::process::ExitCode;

use fanout::limits::STACK_BYTES;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Everything runs in the thread pool, whose stacks are deep enough for any input that the limits let through.
fn main() -> ExitCode {
    match rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build() {
        Ok(pool) => pool.install(fanout::cli::run),
        Err(error) => {
            eprintln!("error: cannot start threads: {error}\n  help: set RAYON_NUM_THREADS=1, or raise `ulimit -v`");
            ExitCode::from(2)
        }
    }
}
