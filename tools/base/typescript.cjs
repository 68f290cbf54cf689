// The compiler, by way of `require`. An `import` of it would first scan all 9 MB for the names that it exports.
const ts = require('typescript');

module.exports = ts;
