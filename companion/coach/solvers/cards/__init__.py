"""The solver of any score card: exact where its table is small enough, and otherwise an estimate."""
