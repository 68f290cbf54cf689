// Built-ins that replace the engine's own, so that every back end computes the same. Each file installs its own when it
// is imported, which is before any other code runs.
import './locale.ts';
