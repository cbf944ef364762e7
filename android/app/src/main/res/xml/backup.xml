<?xml version="1.0" encoding="utf-8"?>
<!-- Games and settings travel. The key stays: it is this phone's identity. -->
<data-extraction-rules>
    <cloud-backup>
        <exclude domain="file" path="device.key" />
        <exclude domain="file" path="open-game" />
        <exclude domain="file" path="cache" />
    </cloud-backup>
    <device-transfer>
        <exclude domain="file" path="device.key" />
        <exclude domain="file" path="open-game" />
        <exclude domain="file" path="cache" />
    </device-transfer>
</data-extraction-rules>
