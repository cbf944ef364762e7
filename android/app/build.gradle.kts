plugins {
    id("com.android.application") version "8.10.1"
}

val workspace = file("../../Cargo.toml").readText()
val release = Regex("""(?m)^version = "(.+)"""").find(workspace)!!.groupValues[1]
val (major, minor, patch) = release.substringBefore('-').split('.').map(String::toInt)

android {
    namespace = "org.tristone"
    compileSdk = 36
    buildToolsVersion = "36.0.0"

    defaultConfig {
        applicationId = "org.tristone"
        minSdk = 26
        targetSdk = 36
        versionName = release
        versionCode = major * 10000 + minor * 100 + patch
    }

    compileOptions {
        sourceCompatibility = JavaVersion.VERSION_11
        targetCompatibility = JavaVersion.VERSION_11
    }

    // Minifying, which is off by default, would remove the methods that only Rust calls.

    sourceSets.getByName("main") {
        jniLibs.srcDir("../../target/android/jniLibs")
        assets.srcDir("../../target/android/assets")
    }
}
