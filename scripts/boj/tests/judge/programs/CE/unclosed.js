// says: unclosed.js
console.log(3
