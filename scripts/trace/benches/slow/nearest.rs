//! Finds the nearest vertex without a heap.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let values: Vec<usize> = text.split_whitespace().map(|x| x.parse().unwrap()).collect();
    let n = 15_000;
    let (mut distance, mut done) = (vec![usize::MAX / 2; n], vec![false; n]);
    distance[0] = 0;
    for _ in 0..n {
        let from = (0..n).filter(|&v| !done[v]).min_by_key(|&v| distance[v]).unwrap(); // slow
        done[from] = true;
        for edge in values[from * 6..][..6].chunks(2) {
            let to = edge[0] % n;
            distance[to] = distance[to].min(distance[from] + edge[1]);
        }
    }
    println!("{}", distance[n - 1]);
}
