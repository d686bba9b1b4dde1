//! Recurses down a long path.

fn size(children: &[Option<u32>], node: usize, sizes: &mut [u32]) { // large
    sizes[node] = 1;
    if let Some(child) = children[node] {
        size(children, child as usize, sizes);
        sizes[node] += sizes[child as usize];
    }
}

fn main() {
    let n = 2_000_000;
    let children: Vec<Option<u32>> = (1..=n).map(|next| (next < n).then_some(next)).collect();
    let solve = move || {
        let mut sizes = vec![0; n as usize];
        size(&children, 0, &mut sizes);
        println!("{}", sizes[0]);
    };
    std::thread::Builder::new().stack_size(256 << 20).spawn(solve).unwrap().join().unwrap();
}
