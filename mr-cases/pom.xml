<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.mrmaven</groupId>
    <artifactId>mr-parent</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <!-- Each case is a project of its own. This module puts their sources through our compiler checks, into one jar. -->
  <artifactId>mr-cases</artifactId>

  <name>mr-cases</name>
  <description>The jobs of the five reference cases.</description>

  <properties>
    <errorprone.options>-XepOpt:NullAway:KnownInitializers=org.apache.hadoop.mapreduce.Reducer.setup</errorprone.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <goals><goal>add-source</goal></goals>
            <configuration>
              <sources>
                <source>wordcount/src/main/java</source>
                <source>matrix-multiply/src/main/java</source>
                <source>weather/src/main/java</source>
                <source>multi-matrix/src/main/java</source>
                <source>join/src/main/java</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
