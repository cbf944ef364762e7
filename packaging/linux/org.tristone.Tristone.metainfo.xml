<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.tristone.Tristone</id>
  <name>Tristone</name>
  <summary>Board games for two people with no signal</summary>
  <summary xml:lang="zh_CN">没有信号也能对弈的棋类游戏</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT OR Apache-2.0</project_license>
  <description>
    <p>
      Play Cheng San Qi, Nine Men's Morris and its relatives, Reversi, Gomoku and Renju with
      someone nearby, over Bluetooth or a LAN, or alone against the computer.
    </p>
    <p>
      Every move is saved before it is shown, so a lost link costs nothing: the two devices find
      each other and go on. There is no account and no server.
    </p>
  </description>
  <launchable type="desktop-id">tristone.desktop</launchable>
  <provides>
    <binary>tristone</binary>
  </provides>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
    <control>touch</control>
  </supports>
  <content_rating type="oars-1.1">
    <content_attribute id="social-chat">intense</content_attribute>
  </content_rating>
</component>
