//! A match's score, and how sure it is.

use std::fmt;

/// The first player's points in each game, in halves. Each two games share an opening.
#[derive(Default)]
pub struct Tally(pub Vec<u8>);

impl Tally {
    pub fn count(&self, halves: u8) -> usize {
        self.0.iter().filter(|&&game| game == halves).count()
    }

    pub fn score(&self) -> f64 {
        self.0
            .iter()
            .map(|&game| f64::from(game) / 2.0)
            .sum::<f64>()
            / self.0.len() as f64
    }

    /// The 95% interval of the score. The two games of a pair are not independent, so the pairs are
    /// the samples. One won and one lost pair are added, as Agresti and Coull do for a proportion,
    /// so that a clean sweep still has an interval.
    pub fn interval(&self) -> (f64, f64) {
        let pairs = self
            .0
            .chunks_exact(2)
            .map(|pair| f64::from(pair[0] + pair[1]) / 4.0);
        let pairs: Vec<_> = pairs.chain([0.0, 1.0]).collect();
        let count = pairs.len() as f64;
        let mean = pairs.iter().sum::<f64>() / count;
        let variance = pairs.iter().map(|pair| (pair - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let margin = 1.96 * (variance / count).sqrt();
        ((mean - margin).max(0.0), (mean + margin).min(1.0))
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [losses, draws, wins] = [0, 1, 2].map(|halves| self.count(halves));
        let (low, high) = self.interval();
        let [score, low, high] = [self.score(), low, high].map(|share| 100.0 * share);
        write!(
            f,
            "+{wins} ={draws} -{losses}, {score:.1}% (95%: {low:.1} to {high:.1})"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_comes_from_the_pairs() {
        let split = Tally([2, 0].repeat(50));
        assert_eq!(split.to_string(), "+50 =0 -50, 50.0% (95%: 47.3 to 52.7)");
        let streaky = Tally([2, 2, 0, 0].repeat(25));
        assert_eq!(streaky.to_string(), "+50 =0 -50, 50.0% (95%: 36.3 to 63.7)");
        assert_eq!(
            Tally(vec![2; 20]).to_string(),
            "+20 =0 -0, 100.0% (95%: 75.3 to 100.0)"
        );
    }
}
