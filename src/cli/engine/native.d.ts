/** What embedded.rs lends to the scripts. */
declare const native: Primitives;

/** On Node the scripts are the body of this function: see `launcher` in mod.rs. */
declare function launcher(plan: Plan): void;
declare const plan: Plan;
