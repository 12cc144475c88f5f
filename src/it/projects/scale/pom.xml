<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.mrmaven.it</groupId>
    <artifactId>setup</artifactId>
    <version>@project.version@</version>
    <relativePath/>
  </parent>
  <artifactId>scale</artifactId>
  <description>Ten million rows, and one row of 100 MB, are accepted and checked in a heap of 512 MB.</description>
  <properties>
    <last>a</last>
  </properties>
  <build>
    <plugins>
      <plugin>
        <groupId>io.github.mrmaven</groupId>
        <artifactId>mr-maven-plugin</artifactId>
        <configuration>
          <argLine>-Xmx512m -Dlast=${last}</argLine>
          <jobs>
            <job>
              <id>any-order</id>
              <mainClass>scale.Rows</mainClass>
            </job>
            <job>
              <id>exact-order</id>
              <mainClass>scale.Rows</mainClass>
              <outputs><output><order>exact</order></output></outputs>
            </job>
          </jobs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
