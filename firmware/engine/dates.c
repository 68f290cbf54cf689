// The formats of `toDateString` and `toTimeString`, which are the two halves of that of `toString`.
const char dateFormat[] = "$W $M $D $Y";
const char timeFormat[] = "$h:$m:$s GMT$z$Z";
