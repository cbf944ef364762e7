<?xml version="1.0" encoding="utf-8"?>
<!-- ui/art/icon.svg, inside the 66 dp circle that every launcher's mask leaves whole. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="108dp" android:height="108dp"
    android:viewportWidth="108" android:viewportHeight="108">
    <path android:strokeColor="#FFE9A3" android:strokeWidth="2.7" android:pathData="M40,68L68,40" />
    <path android:fillColor="#FFFCF5"
        android:pathData="M32,68a8,8 0 1,0 16,0a8,8 0 1,0 -16,0zM46,54a8,8 0 1,0 16,0a8,8 0 1,0 -16,0zM60,40a8,8 0 1,0 16,0a8,8 0 1,0 -16,0z" />
</vector>
