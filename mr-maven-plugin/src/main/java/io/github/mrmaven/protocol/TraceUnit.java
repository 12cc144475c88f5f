package io.github.mrmaven.protocol;

import java.util.ArrayList;
import java.util.List;

/** What one call of {@code map} or {@code reduce} has taken so far. Of a long group it keeps both ends. */
public final class TraceUnit {
    private final long[] first;
    private final long[] last;
    private long size;

    public TraceUnit(int most) {
        first = new long[most / 2 + 1];
        last = new long[first.length];
    }

    public void clear() {
        size = 0;
    }

    public void add(long event) {
        if (size < first.length) {
            first[(int) size] = event;
        } else {
            last[(int) (size % last.length)] = event;
        }
        size++;
    }

    public long size() {
        return size;
    }

    /** From both ends inwards: a branch most often turns on the latest value, and then on those that the sort put first. */
    public List<Long> members() {
        List<Long> members = new ArrayList<>();
        for (int step = 0; step < Math.min(size, 2L * first.length); step++) {
            long index = step % 2 == 0 ? size - 1 - step / 2 : step / 2;
            members.add(index < first.length ? first[(int) index] : last[(int) (index % last.length)]);
        }
        return members;
    }
}
