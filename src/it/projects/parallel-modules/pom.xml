<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.mrmaven.it</groupId>
    <artifactId>setup</artifactId>
    <version>@project.version@</version>
    <relativePath/>
  </parent>
  <artifactId>parallel-modules</artifactId>
  <description>Two modules build at once, and mr.only may match in just one.</description>
  <packaging>pom</packaging>
  <modules>
    <module>left</module>
    <module>right</module>
  </modules>
</project>
