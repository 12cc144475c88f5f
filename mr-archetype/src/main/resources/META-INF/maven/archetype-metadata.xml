<?xml version="1.0" encoding="UTF-8"?>
<archetype-descriptor xmlns="https://maven.apache.org/plugins/maven-archetype-plugin/archetype-descriptor/1.1.0" name="mr-archetype">
  <requiredProperties>
    <requiredProperty key="jobName">
      <defaultValue>PageViews</defaultValue>
    </requiredProperty>
    <requiredProperty key="template">
      <defaultValue>starter</defaultValue>
    </requiredProperty>
    <requiredProperty key="hadoopVersion">
      <defaultValue>%[hadoop.version]</defaultValue>
    </requiredProperty>
  </requiredProperties>
  <fileSets>
    <!-- Not filtered: scenario data must arrive byte for byte. -->
    <fileSet>
      <directory>mr-templates</directory>
      <includes><include>**/*</include></includes>
    </fileSet>
  </fileSets>
</archetype-descriptor>
