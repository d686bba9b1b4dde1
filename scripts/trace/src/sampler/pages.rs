//! Asks the system how many bytes of a block were never touched, and so take no memory.

#[cfg(unix)]
pub fn untouched(start: usize, size: usize) -> usize {
    unsafe extern "C" {
        safe fn getpagesize() -> i32;
        fn mincore(start: *mut u8, length: usize, states: *mut u8) -> i32;
    }
    let (page, mut states) = (getpagesize() as usize, [0u8; 4096]);
    let end = (start + size) / page;
    let absent = |first: usize| {
        let count = states.len().min(end - first);
        // SAFETY: it reads none of the pages, and writes one byte for each into `states`.
        let status = unsafe { mincore((first * page) as _, count * page, states.as_mut_ptr()) };
        states[..count].iter().filter(|&state: &&u8| status == 0 && state & 1 == 0).count()
    };
    (start.div_ceil(page)..end).step_by(4096).map(absent).sum::<usize>() * page
}

/// Windows is slow to answer for each page, so this asks about some that are evenly spread.
#[cfg(windows)]
pub fn untouched(start: usize, size: usize) -> usize {
    const PROBES: usize = 251;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetCurrentProcess() -> isize;
        fn K32QueryWorkingSetEx(process: isize, pages: *mut [usize; 2], bytes: u32) -> i32;
    }
    // Each is an address and its attributes, of which the lowest bit means "in memory".
    let mut pages: [[usize; 2]; PROBES] =
        std::array::from_fn(|index: usize| [start + size / PROBES * index, 0]);
    let bytes = std::mem::size_of_val(&pages) as u32;
    // SAFETY: it reads none of the pages, and writes only within `pages`.
    let status = unsafe { K32QueryWorkingSetEx(GetCurrentProcess(), pages.as_mut_ptr(), bytes) };
    pages.iter().filter(|page: &&[usize; 2]| status != 0 && page[1] & 1 == 0).count() * size
        / PROBES
}
