<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.mrmaven.it</groupId>
    <artifactId>setup</artifactId>
    <version>@project.version@</version>
    <relativePath/>
  </parent>
  <artifactId>coverage</artifactId>
  <description>JaCoCo's agent measures mappers, reducers and a driver that exits.</description>
  <build>
    <plugins>
      <plugin>
        <groupId>io.github.mrmaven</groupId>
        <artifactId>mr-maven-plugin</artifactId>
        <configuration>
          <jobs>
            <job>
              <id>count</id>
              <mainClass>covered.Covered</mainClass>
            </job>
          </jobs>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.jacoco</groupId>
        <artifactId>jacoco-maven-plugin</artifactId>
        <version>0.8.14</version>
        <executions>
          <execution>
            <goals><goal>prepare-agent</goal><goal>report</goal></goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
