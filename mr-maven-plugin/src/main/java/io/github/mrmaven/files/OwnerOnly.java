package io.github.mrmaven.files;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.Optional;

/** Keeps other users out of a folder, and out of whatever is made in it later. */
public final class OwnerOnly {
    private OwnerOnly() {}

    public static Path restrict(Path folder) throws IOException {
        AclFileAttributeView acl = Files.getFileAttributeView(folder, AclFileAttributeView.class);
        if (acl == null) {
            return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        }
        UserPrincipal user = account(folder).orElse(acl.getOwner());
        if (!user.equals(acl.getOwner())) {
            acl.setOwner(user);
        }
        acl.setAcl(List.of(everythingFor(user)));
        return folder;
    }

    /** An earlier stage's user may have made the folder, or its file system may have no modes. */
    public static void restrictIfAllowed(Path folder) throws IOException {
        try {
            restrict(folder);
        } catch (FileSystemException refused) {
            // If it is unusable, whoever writes there says so.
        }
    }

    /** On Windows, what an elevated process makes belongs to the administrators and not to its user. */
    static Optional<UserPrincipal> account(Path folder) {
        try {
            return Optional.of(folder.getFileSystem()
                    .getUserPrincipalLookupService()
                    .lookupPrincipalByName(System.getProperty("user.name")));
        } catch (IOException serviceAccount) {
            return Optional.empty();
        }
    }

    private static AclEntry everythingFor(UserPrincipal user) {
        return AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(user)
                .setPermissions(AclEntryPermission.values())
                .setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT)
                .build();
    }
}
