//! The tests that one IR file cannot express. They share a program, which is built once for each LLVM.

#[path = "../host/mod.rs"]
mod host;

mod api;
mod command;
mod depth;
mod front_ends;
mod header;
mod host_states;
mod initial_values;
mod launching;
mod lowering;
mod narrowing;
mod options;
mod packing;
mod printing;
mod properties;
mod random_julia;
mod random_kernel;
mod random_module;
mod random_program;
mod retargeting;
mod running;
mod separate_spaces;
mod splitting;
mod sweeps;

/// Runs `test` with one seed after another. `SEEDS=N` tries more than the usual number, and `FEW_SEEDS` a third of it.
fn for_each_seed(usual: u64, test: impl Fn(&mut fastrand::Rng)) {
    let usual = if std::env::var_os("FEW_SEEDS").is_some() { usual.div_ceil(3) } else { usual };
    for seed in 0..std::env::var("SEEDS").map_or(usual, |count| count.parse().unwrap()) {
        println!("seed {seed}");
        test(&mut fastrand::Rng::with_seed(seed));
    }
}

/// The generators write typed pointers, which LLVM 15 keeps unless it meets an opaque one first.
fn pointer_mode(random: &mut fastrand::Rng) -> &'static str {
    if random.bool() { "declare void @opaque_mode(ptr)\n" } else { "" }
}
