<?xml version="1.0" encoding="UTF-8"?>
<!-- The isolated repository copies releases from the user's own, so Hadoop is not downloaded again. -->
<settings>
  <profiles>
    <profile>
      <id>users-repository</id>
      <repositories>
        <repository>
          <id>users-repository</id>
          <url>@localRepositoryUrl@</url>
          <releases><checksumPolicy>ignore</checksumPolicy></releases>
          <snapshots><enabled>false</enabled></snapshots>
        </repository>
      </repositories>
      <pluginRepositories>
        <pluginRepository>
          <id>users-repository</id>
          <url>@localRepositoryUrl@</url>
          <releases><checksumPolicy>ignore</checksumPolicy></releases>
          <snapshots><enabled>false</enabled></snapshots>
        </pluginRepository>
      </pluginRepositories>
    </profile>
  </profiles>
  <activeProfiles>
    <activeProfile>users-repository</activeProfile>
  </activeProfiles>
</settings>
