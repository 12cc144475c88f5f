package io.github.mrmaven.golden;

import io.github.mrmaven.files.AtomicFile;
import io.github.mrmaven.files.FileNames;
import io.github.mrmaven.files.FileTree;
import io.github.mrmaven.text.LocalNames;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Makes an output the golden files in {@code expected}, and touches nothing that matches already. */
public record GoldenWriter(GoldenFiles golden, Path expected) {
    /** What became of one golden file. */
    public record Change(Action action, Path file) {}

    /** What can become of a golden file. */
    public enum Action {
        CREATED,
        UPDATED,
        DELETED
    }

    /** Reports each change as it is made. The output is decoded whole first, so a corrupt file changes nothing. */
    public void accept(Path outputFolder, Consumer<Change> changes) throws IOException {
        DatasetFolder old = new DatasetFolder(golden.folder());
        DatasetFolder output = new DatasetFolder(outputFolder);
        Map<String, Dataset> datasets = new LinkedHashMap<>();
        // Those that go come first: to some disks, a name in another case is the same file.
        for (String name : GoldenFiles.union(old, output).stream()
                .sorted(Comparator.comparing(output.names()::contains))
                .toList()) {
            if (output.names().contains(name)) {
                LocalNames.requireAllowed(golden.fileName(name));
            }
            datasets.put(name, Dataset.output(output, name, golden.rules(), golden.decoder()));
        }
        for (Map.Entry<String, Dataset> entry : datasets.entrySet()) {
            if (!matches(old, entry.getKey(), entry.getValue())) {
                replace(entry.getKey(), old.parts(entry.getKey()), entry.getValue(), changes);
            }
        }
        if (DatasetFolder.visibleFiles(golden.folder()).isEmpty()) {
            write(golden.folder().resolve(golden.fileName("part")), new Dataset(List.of()), changes);
        }
    }

    private boolean matches(DatasetFolder old, String name, Dataset output) throws IOException {
        try {
            return golden.matches(name, Dataset.golden(old, name, golden.rules(), golden.decoder()), output);
        } catch (UserError unreadable) {
            // A golden file that can't be read is one to replace. A fault of the output comes again when writing.
            return false;
        }
    }

    private void replace(String name, List<Path> oldParts, Dataset output, Consumer<Change> changes)
            throws IOException {
        Path file = FileNames.resolve(golden.folder(), golden.fileName(name));
        if (!output.parts().isEmpty()) {
            LocalNames.requireDistinct(file);
            write(file, output, changes);
        }
        for (Path part : oldParts) {
            if (output.parts().isEmpty() || !part.equals(file)) {
                for (Path stale : Files.isDirectory(part) ? DatasetFolder.visibleFiles(part) : List.of(part)) {
                    delete(stale, expected, changes);
                }
            }
        }
    }

    /** Deletes a golden file that no output accounts for. */
    public static void delete(Path stale, Path expected, Consumer<Change> changes) throws IOException {
        requireNoLinkedFolder(stale, expected);
        Files.delete(stale);
        // An empty folder would keep the case of its name.
        for (Path folder = stale.getParent();
                folder != null
                        && !folder.equals(expected)
                        && FileTree.children(folder).isEmpty();
                folder = folder.getParent()) {
            Files.delete(folder);
        }
        changes.accept(new Change(Action.DELETED, stale));
    }

    private void write(Path file, Dataset output, Consumer<Change> changes) throws IOException {
        requireNoLinkedFolder(file, expected);
        Action action = Files.exists(file) ? Action.UPDATED : Action.CREATED;
        AtomicFile.write(file, out -> {
            if (golden.rules().format() == Rules.Format.BYTES) {
                try (InputStream bytes = output.bytes()) {
                    bytes.transferTo(out);
                }
            } else {
                writeRows(output, out);
            }
        });
        changes.accept(new Change(action, file));
    }

    private void writeRows(Dataset output, OutputStream out) throws IOException {
        try (RowReader reader = new RowReader(output, golden.rules())) {
            SortedRows.Source rows = () -> reader.next() ? reader.keep() : null;
            if (golden.rules().order() == Rules.Order.EXACT) {
                writeRows(rows, output, out);
                return;
            }
            try (SortedRows sorted = new SortedRows(rows, golden.scratch())) {
                writeRows(() -> sorted.peek() == null ? null : sorted.take(), output, out);
            }
        }
    }

    private static void writeRows(SortedRows.Source rows, Dataset dataset, OutputStream out) throws IOException {
        Row row = rows.next();
        // A reader drops one leading BOM, so a first row that starts with one needs another before it.
        if (row != null && Arrays.equals(Arrays.copyOf(row.head, RowReader.BOM.length), RowReader.BOM)) {
            out.write(RowReader.BOM);
        }
        for (; row != null; row = rows.next()) {
            row.copyTo(out, dataset);
            out.write('\n');
        }
    }

    /** Through a linked folder, a write or a deletion would reach files that belong to something else. */
    private static void requireNoLinkedFolder(Path file, Path expected) {
        for (Path parent = file.getParent();
                parent != null && parent.startsWith(expected);
                parent = parent.getParent()) {
            if (Files.isSymbolicLink(parent)) {
                throw new UserError(parent + " is a link, and accept changes no files through one. Accept the"
                        + " scenario that owns them, or replace the link with a folder.");
            }
        }
    }
}
