// needs: linux
// options: --memory-limit 256
const depth = (left) => (left === 0 ? 0 : depth(left - 1) + 1);
console.log(depth(1000000) - 999997);
