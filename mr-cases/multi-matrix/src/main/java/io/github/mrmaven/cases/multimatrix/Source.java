package io.github.mrmaven.cases.multimatrix;

import java.util.List;

/** The matrices that F is multiplied with. */
enum Source {
    BASE("B"),
    U("u"),
    S("s"),
    B("b"),
    D("d");

    /** Those that mu applies to. Each has an output of its own. */
    static final List<Source> WEIGHTED = List.of(U, S, B, D);

    final String symbol;
    final String output;

    Source(String symbol) {
        this.symbol = symbol;
        this.output = "S" + symbol;
    }
}
