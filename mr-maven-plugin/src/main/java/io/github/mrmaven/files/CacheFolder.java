package io.github.mrmaven.files;

import io.github.mrmaven.text.Platform;
import io.github.mrmaven.text.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.Optional;
import java.util.regex.Pattern;

/** The plugin's own folder outside any project. Only its owner can enter it, and its path is plain. */
public final class CacheFolder {
    private static final Pattern PLAIN = Pattern.compile("/[A-Za-z0-9_./-]*|[A-Za-z]:/[A-Za-z0-9_./~-]*");

    private CacheFolder() {}

    public static Path get() throws IOException {
        Path base = variable("XDG_CACHE_HOME")
                .or(() -> variable("LOCALAPPDATA").filter(unused -> Platform.WINDOWS))
                .orElse(Path.of(System.getProperty("user.home"), ".cache"));
        Path folder = base.resolve("mr-maven-plugin");
        boolean fit = isPlain(folder)
                && isCreatable(folder)
                && isOwn(Files.createDirectories(folder))
                && OwnerOnly.restrictIfAllowed(folder);
        return fit ? folder : amongTemporaryFiles();
    }

    private static Path amongTemporaryFiles() throws IOException {
        // The temporary folder of Windows has the user's name in its path too.
        Path shared = variable("ProgramData").filter(unused -> Platform.WINDOWS).orElse(temporaryFolder());
        Path folder = Files.createDirectories(shared.resolve("mr-maven-plugin-" + plainUserName()));
        if (Files.isSymbolicLink(folder) || !isOwn(folder)) {
            throw new UserError(folder + " is a link, or another user's. Set XDG_CACHE_HOME to a folder of your own"
                    + " whose path has only letters, digits and slashes.");
        }
        return OwnerOnly.restrict(folder);
    }

    private static Path temporaryFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    private static Optional<Path> variable(String name) {
        return Optional.ofNullable(System.getenv(name))
                .filter(value -> !value.isEmpty())
                .map(Path::of);
    }

    private static String plainUserName() {
        String user = System.getProperty("user.name");
        return user.matches("[A-Za-z0-9_.-]+")
                ? user
                : new Digest().add(user).hex().substring(0, 12);
    }

    /** Anyone may have made it first, or a link of that name, and root could use it all the same. */
    private static boolean isOwn(Path folder) throws IOException {
        Path probe = Files.createTempFile(Files.createDirectories(temporaryFolder()), "mr-owner", null);
        try {
            UserPrincipal owner = Files.getOwner(folder);
            return owner.equals(Files.getOwner(probe))
                    || (Platform.WINDOWS
                            && OwnerOnly.account(folder).filter(owner::equals).isPresent());
        } finally {
            Files.delete(probe);
        }
    }

    private static boolean isCreatable(Path folder) {
        Path existing = folder;
        while (existing != null && !Files.exists(existing)) {
            existing = existing.getParent();
        }
        return existing != null && Files.isDirectory(existing) && Files.isWritable(existing);
    }

    static boolean isPlain(Path path) {
        return PLAIN.matcher(Platform.slashes(path.toString())).matches();
    }
}
