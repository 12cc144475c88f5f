package io.github.mrmaven.worker.engine;

import io.github.mrmaven.protocol.EngineAddress;
import io.github.mrmaven.protocol.Thrown;
import io.github.mrmaven.text.UserError;
import io.github.mrmaven.text.Words;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.security.UserGroupInformation;

/** Logs in to a secured cluster: with a keytab, or else with the ticket cache or the tokens that Hadoop finds. */
public final class ClusterLogin {
    static final String KINIT = Words.pasteable("Log in with kinit, or pass -Dmr.principal=<name> -Dmr.keytab=<file>.");

    private static final String USE_A_FILE = "Set KRB5CCNAME to FILE:<a new file>, and run kinit again.";
    private static final String PROXY_USER = "HADOOP_PROXY_USER";

    private ClusterLogin() {}

    public static void logIn(EngineAddress cluster) throws IOException {
        if (!UserGroupInformation.isSecurityEnabled()) {
            return;
        }
        UserGroupInformation acting = UserGroupInformation.getLoginUser();
        UserGroupInformation real = Objects.requireNonNullElse(acting.getRealUser(), acting);
        String principal = cluster.value("principal");
        if (principal.isEmpty()) {
            if (!real.hasKerberosCredentials() && acting.getTokens().isEmpty()) {
                throw new UserError(noTicket(Objects.toString(System.getenv("KRB5CCNAME"), "")));
            }
        } else if (!real.isFromKeytab() || !(real.getUserName() + "@").startsWith(principal + "@")) {
            logIn(principal, cluster.value("keytab"));
        }
    }

    private static void logIn(String principal, String keytab) throws IOException {
        try {
            UserGroupInformation.loginUserFromKeytab(principal, keytab);
        } catch (IOException e) {
            throw new UserError(
                    "The Kerberos login of " + principal + " failed ("
                            + Thrown.of(e).root().message()
                            + "). Check with 'klist -k' that the keytab holds this principal, and that the KDC can be reached.",
                    e);
        }
        // Hadoop heeds this only for a ticket cache, and would quietly act as the keytab's own principal.
        String proxied = Objects.toString(System.getenv(PROXY_USER), System.getProperty(PROXY_USER, ""));
        if (!proxied.isEmpty()) {
            UserGroupInformation.setLoginUser(
                    UserGroupInformation.createProxyUser(proxied, UserGroupInformation.getLoginUser()));
        }
    }

    /** Where the variable is not set, krb5.conf or a file that it includes may choose such a cache. */
    private static String noTicket(String cache) {
        if (cache.matches("(?:KCM|KEYRING|DIR|API|MEMORY):.*")) {
            return "The cluster asks for Kerberos, but Java can't read the ticket cache " + cache + ". " + USE_A_FILE;
        }
        return "The cluster asks for Kerberos, but there is no ticket, or it has expired. " + KINIT
                + (cache.isEmpty()
                        ? " If klist shows a ticket, Java can't read its cache, as with KCM and KEYRING. " + USE_A_FILE
                        : "");
    }
}
