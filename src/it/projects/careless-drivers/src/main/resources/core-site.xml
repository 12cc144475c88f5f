<?xml version="1.0" encoding="UTF-8"?>
<!-- As copied from a cluster. Its addresses are ignored; its other settings count. -->
<configuration>
  <property><name>fs.defaultFS</name><value>viewfs://production.test</value><final>true</final></property>
  <property><name>greeting</name><value>site</value></property>
  <property><name>origin</name><value>site</value></property>
</configuration>
