//! Counts, for each square, the solutions that have a queen on it.

pub mod by_counts;
pub mod by_listing;

use super::Job;
use crate::board::Board;
use by_counts::ByCounts;
use by_listing::ByListing;

/// The faster job for a board. Its last total counts the solutions, and its answer has a number for
/// each square, in reading order.
pub fn job(board: Board) -> Box<dyn Job> {
    let board = board.settled();
    let by_listing = ByListing::new(&board);
    // Below a millisecond, estimating the other way would cost more than it could save.
    if by_listing.seconds() < 1e-3 {
        return Box::new(by_listing);
    }
    let by_counts = ByCounts::new(board);
    if by_listing.seconds() < by_counts.seconds() { Box::new(by_listing) } else { Box::new(by_counts) }
}
