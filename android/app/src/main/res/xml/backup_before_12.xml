<?xml version="1.0" encoding="utf-8"?>
<!-- The same as backup.xml. -->
<full-backup-content>
    <exclude domain="file" path="device.key" />
    <exclude domain="file" path="open-game" />
    <exclude domain="file" path="cache" />
</full-backup-content>
