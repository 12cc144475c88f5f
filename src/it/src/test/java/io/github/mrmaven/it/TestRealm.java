package io.github.mrmaven.it;

import java.io.DataOutputStream;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.kerby.KOptions;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.apache.kerby.kerberos.kerb.client.KrbOption;

/** The KDC of a secured test cluster. It leaves alice's keytab, tickets and token in the folder; she may act as bob. */
final class TestRealm {
    private TestRealm() {}

    static void start(Path folder, Map<String, String> site, Configuration servers) throws Exception {
        Properties settings = MiniKdc.createConf();
        settings.setProperty(MiniKdc.MIN_TICKET_LIFETIME, "0");
        MiniKdc kdc = new MiniKdc(
                settings, Files.createDirectories(folder.resolve("kdc")).toFile());
        kdc.start();
        Files.copy(kdc.getKrb5conf().toPath(), folder.resolve("krb5.conf"));
        File keytab = folder.resolve("all.keytab").toFile();
        kdc.createPrincipal(keytab, "hdfs/localhost", "alice");
        kinit(kdc, keytab, 3600, folder.resolve("ticket"));
        kinit(kdc, keytab, 2, folder.resolve("expired-ticket"));
        String hdfs = "hdfs/localhost@" + kdc.getRealm();
        site.put("hadoop.security.authentication", "kerberos");
        site.put("dfs.data.transfer.protection", "authentication");
        site.put("yarn.resourcemanager.principal", hdfs);
        for (String daemon : List.of("namenode", "datanode")) {
            site.put("dfs." + daemon + ".kerberos.principal", hdfs);
            servers.set("dfs." + daemon + ".keytab.file", keytab.toString());
        }
        servers.set("dfs.web.authentication.kerberos.principal", hdfs);
        servers.setBoolean("dfs.block.access.token.enable", true);
        servers.setBoolean("ignore.secure.ports.for.testing", true);
        servers.setBoolean("dfs.permissions.enabled", false);
        servers.set("hadoop.proxyuser.alice.hosts", "*");
        servers.set("hadoop.proxyuser.alice.users", "bob");
    }

    private static void kinit(MiniKdc kdc, File keytab, int seconds, Path cache) throws Exception {
        KrbClient client = new KrbClient(kdc.getKrb5conf().getParentFile());
        client.setKdcRealm(kdc.getRealm());
        client.setKdcHost(kdc.getHost());
        client.setKdcTcpPort(kdc.getPort());
        client.setAllowUdp(false);
        client.init();
        KOptions request = new KOptions();
        request.add(KrbOption.CLIENT_PRINCIPAL, "alice@" + kdc.getRealm());
        request.add(KrbOption.USE_KEYTAB, true);
        request.add(KrbOption.KEYTAB_FILE, keytab);
        request.add(KrbOption.LIFE_TIME, seconds);
        client.storeTicket(client.requestTgt(request), cache.toFile());
    }

    static void writeToken(Path folder, Configuration conf) throws Exception {
        Credentials tokens = new Credentials();
        UserGroupInformation.loginUserFromKeytabAndReturnUGI(
                        "alice", folder.resolve("all.keytab").toString())
                .doAs((PrivilegedExceptionAction<?>) () -> FileSystem.get(conf).addDelegationTokens("hdfs", tokens));
        try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(folder.resolve("token")))) {
            tokens.writeTokenStorageToStream(out);
        }
    }
}
