/** What embedded.rs lends to the scripts. */
declare const native: Primitives;
