<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.mrmaven</groupId>
    <artifactId>mr-parent</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>mr-archetype</artifactId>
  <packaging>maven-archetype</packaging>

  <name>mr-archetype</name>
  <description>Scaffolds a tested Hadoop MapReduce job.</description>

  <!-- For compiling the starter; the archetype itself needs none. -->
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
    <extensions>
      <extension>
        <groupId>org.apache.maven.archetype</groupId>
        <artifactId>archetype-packaging</artifactId>
        <version>3.4.1</version>
      </extension>
    </extensions>

    <sourceDirectory>starter/src/main/java</sourceDirectory>
    <!-- The templates are real projects, packed as they are. The post-generate script keeps one and renames it. -->
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
      <resource>
        <directory>starter</directory>
        <targetPath>archetype-resources/mr-templates/starter</targetPath>
      </resource>
      <resource>
        <directory>../mr-cases</directory>
        <targetPath>archetype-resources/mr-templates</targetPath>
        <includes>
          <include>*/pom.xml</include>
          <include>*/README.md</include>
          <include>*/src/**</include>
        </includes>
      </resource>
    </resources>

    <plugins>
      <plugin>
        <artifactId>maven-archetype-plugin</artifactId>
        <version>3.4.1</version>
        <configuration>
          <!-- Its own tests can't see the reactor; src/it generates and builds every template. -->
          <skip>true</skip>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <configuration>
          <!-- Velocity and Groovy need the usual delimiter for themselves, and the plugin needs @. -->
          <useDefaultDelimiters>false</useDefaultDelimiters>
          <delimiters><delimiter>%[*]</delimiter></delimiters>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <phase>compile</phase>
            <goals><goal>compile</goal></goals>
            <configuration>
              <outputDirectory>${project.build.directory}/starter-classes</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
