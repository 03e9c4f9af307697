"""Mathematics: fractions, roots, limits and matrices, then whole formulae, in LaTeX."""
