<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.mrmaven.it</groupId>
    <artifactId>setup</artifactId>
    <version>@project.version@</version>
    <relativePath/>
  </parent>
  <artifactId>skip-flags</artifactId>
  <description>Each skip flag skips; the command line beats the POM; a goal run alone obeys only mr.skip.</description>
  <dependencies>
    <dependency>
      <groupId>io.github.mrmaven</groupId>
      <artifactId>mr-cases</artifactId>
      <version>@project.version@</version>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <groupId>io.github.mrmaven</groupId>
        <artifactId>mr-maven-plugin</artifactId>
        <configuration>
          <skip>false</skip>
          <jobs>
            <job>
              <id>wordcount</id>
              <mainClass>io.github.mrmaven.cases.wordcount.WordCount</mainClass>
            </job>
          </jobs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
