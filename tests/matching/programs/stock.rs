// Values a warehouse. With `changed`, `value` clones the shelf that it reads.
use std::hint::black_box;

#[derive(Clone)]
struct Item {
    label: String,
    count: u64,
}

#[inline(never)]
fn fill(shelf: u64) -> Vec<Item> {
    (0..20).map(|i| Item { label: format!("item {shelf}/{i}"), count: shelf ^ i }).collect()
}

#[inline(never)]
fn weigh(items: &[Item]) -> u64 {
    items.iter().map(|item| item.count * item.label.len() as u64).sum()
}

#[inline(never)]
fn value(shelves: &[Vec<Item>], index: usize) -> u64 {
    #[cfg(changed)]
    let shelf = &shelves[index].clone();
    #[cfg(not(changed))]
    let shelf = &shelves[index];
    weigh(shelf)
}

fn main() {
    let shelves: Vec<Vec<Item>> = (0..black_box(100)).map(fill).collect();
    let total: u64 = (0..500).map(|i| value(&shelves, black_box(i % 100))).sum();
    println!("{total}");
}
