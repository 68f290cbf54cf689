// The functions of `Math` whose last bits the standard leaves open. These use only operations that round exactly, so they
// give the same bits on every back end. tools/bundle/math-in-use.ts adds them to a game that can reach one.
import './circular.ts';
import './hyperbolic.ts';
import './powers.ts';
