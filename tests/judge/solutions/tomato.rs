// A right solution to `tomato`.
use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (columns, mut cells) = (numbers[0] as usize, numbers[2..].to_vec());
    let mut queue: VecDeque<_> = (0..cells.len()).filter(|&at| cells[at] == 1).collect();
    while let Some(at) = queue.pop_front() {
        let left = if at % columns > 0 { at - 1 } else { at };
        let right = if (at + 1) % columns > 0 { at + 1 } else { at };
        for next in [left, right, at.wrapping_sub(columns), at + columns] {
            if cells.get(next) == Some(&0) {
                cells[next] = cells[at] + 1;
                queue.push_back(next);
            }
        }
    }
    println!("{}", if cells.contains(&0) { -1 } else { cells.iter().max().unwrap() - 1 });
}
